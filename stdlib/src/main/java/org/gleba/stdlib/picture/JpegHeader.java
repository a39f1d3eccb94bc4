package org.gleba.stdlib.picture;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** What a JPEG file's segments say about its samples. */
final class JpegHeader {
    private static final int BASELINE = 0xc0;
    private static final int PROGRESSIVE = 0xc2;
    private static final int HUFFMAN_TABLES = 0xc4;
    private static final int LAST_FRAME_TYPE = 0xcf;
    private static final int END = 0xd9;
    private static final int SCAN = 0xda;
    private static final int JFIF = 0xe0;
    private static final int EXIF = 0xe1;
    private static final int ADOBE = 0xee;

    /** Each scan costs a pass over the whole picture, and real files have about ten. */
    private static final int MAX_SCANS = 100;

    private final ByteArrayOutputStream essentials;
    private Orientation orientation = Orientation.UPRIGHT;
    private boolean jfif;
    private int adobeTransform = -1;
    private boolean namedRgb;

    JpegHeader(byte[] file) throws IOException {
        essentials = new ByteArrayOutputStream(file.length);
        essentials.write(file, 0, 2);
        try {
            int at = nextMarker(file, 2);
            while ((file[at + 1] & 0xff) != SCAN) {
                int length = Short.toUnsignedInt(ByteBuffer.wrap(file).getShort(at + 2));
                int marker = file[at + 1] & 0xff;
                take(marker, ByteBuffer.wrap(file).slice(at + 4, length - 2));
                if (marker < JFIF) {
                    essentials.write(file, at, 2 + length);
                }
                at = nextMarker(file, at + 2 + length);
            }
            essentials.write(file, at, endOfScans(file, at) - at);
        } catch (IndexOutOfBoundsException _) {
            throw Codecs.damaged();
        }
    }

    /** The file without its metadata, which ImageIO is slow to read and quick to refuse. */
    byte[] essentials() {
        return essentials.toByteArray();
    }

    Orientation orientation() {
        return orientation;
    }

    /** Whether the first three components are luma and chroma. */
    boolean isYcc(int components) {
        if (components == 4) {
            return adobeTransform > 0;
        }
        return jfif || (adobeTransform < 0 ? !namedRgb : adobeTransform > 0);
    }

    private void take(int marker, ByteBuffer body) throws IOException {
        if (marker == JFIF) {
            jfif |= startsWith(body, "JFIF");
        } else if (marker == EXIF && startsWith(body, "Exif\0\0")) {
            orientation = Orientation.read(body.slice(6, body.limit() - 6));
        } else if (marker == ADOBE && startsWith(body, "Adobe") && body.limit() > 11) {
            adobeTransform = body.get(11);
        } else if (marker >= BASELINE && marker <= LAST_FRAME_TYPE && marker != HUFFMAN_TABLES) {
            if (marker > PROGRESSIVE || body.get(0) != Byte.SIZE) {
                throw new IOException("lossless, arithmetic-coded and 12-bit JPEG are not supported");
            }
            namedRgb = body.get(5) == 3 && body.get(6) == 'R' && body.get(9) == 'G' && body.get(12) == 'B';
        }
    }

    private static boolean startsWith(ByteBuffer body, String text) {
        ByteBuffer prefix = StandardCharsets.US_ASCII.encode(text);
        return body.limit() >= prefix.limit() && body.slice(0, prefix.limit()).equals(prefix);
    }

    /** Passes over coded data, padding and restart markers. */
    private static int nextMarker(byte[] file, int from) {
        int at = from;
        while (file[at] != (byte) 0xff || !isSegment(file[at + 1] & 0xff)) {
            at++;
        }
        return at;
    }

    private static boolean isSegment(int code) {
        return code >= BASELINE && code != 0xff && (code <= LAST_FRAME_TYPE || code >= END);
    }

    private static int endOfScans(byte[] file, int first) throws IOException {
        int scans = 0;
        int at = first;
        while ((file[at + 1] & 0xff) != END) {
            if ((file[at + 1] & 0xff) == SCAN && ++scans > MAX_SCANS) {
                throw new IOException("the picture has more than " + MAX_SCANS + " scans");
            }
            at = nextMarker(
                    file, at + 2 + Short.toUnsignedInt(ByteBuffer.wrap(file).getShort(at + 2)));
        }
        return at + 2;
    }
}
