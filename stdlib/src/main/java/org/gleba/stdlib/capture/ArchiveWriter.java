package org.gleba.stdlib.capture;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.gleba.interop.gpu.Buffer;
import org.gleba.language.values.Printer;
import org.gleba.stdlib.io.Pieces;

/** Writes a capture's zip as it goes. Contents that it has already are not stored again. */
final class ArchiveWriter implements AutoCloseable {
    private static final int PIECE = 1 << 16;

    private final Sealing sealing;
    private final ZipOutputStream zip;
    private final Map<String, String> namesByDigest = new HashMap<>();
    private final JsonObject entries = new JsonObject();
    private final byte[] scratch = new byte[PIECE];

    ArchiveWriter(OutputStream file) {
        sealing = new Sealing(new BufferedOutputStream(file, PIECE));
        zip = new ZipOutputStream(sealing);
    }

    /** Gives the name of the entry, which is {@code stem + extension} if that is free and the contents are new. */
    String add(String stem, String extension, byte[] contents) throws IOException {
        String digest = Layout.digestOf(contents);
        String name = namesByDigest.get(digest);
        if (name == null) {
            name = stem + extension;
            for (int number = 2; entries.has(name); number++) {
                name = stem + "-" + number + extension;
            }
            if (!Layout.isPlainName(name)) {
                throw new IOException("a zip file cannot hold the name " + Printer.brief(name));
            }
            write(name, contents);
            list(name, contents.length, digest);
        }
        return name;
    }

    /** Reads the buffer once for its digest, and again if its contents are new. */
    String add(Buffer contents) throws IOException {
        String digest = Layout.digestOf(contents);
        String name = namesByDigest.get(digest);
        if (name == null) {
            name = "data/" + entries.size() + ".bin";
            zip.putNextEntry(entry(name));
            MessageDigest written = Layout.newDigest();
            Pieces.download(contents, piece -> write(piece, written));
            list(name, contents.bytes(), Layout.finish(written));
        }
        return name;
    }

    private void write(MemorySegment piece, MessageDigest digest) throws IOException {
        ByteBuffer bytes = piece.asByteBuffer();
        zip.setLevel(shrinks(bytes.slice(0, Math.min(PIECE, bytes.limit()))) ? Deflater.BEST_SPEED : 0);
        while (bytes.hasRemaining()) {
            int count = Math.min(PIECE, bytes.remaining());
            bytes.get(scratch, 0, count);
            digest.update(scratch, 0, count);
            zip.write(scratch, 0, count);
        }
    }

    /** Measured floats hardly compress, and trying takes many times as long as writing them. */
    private boolean shrinks(ByteBuffer sample) {
        try (Deflater deflater = new Deflater(Deflater.BEST_SPEED)) {
            int half = sample.remaining() / 2;
            deflater.setInput(sample);
            deflater.finish();
            deflater.deflate(scratch, 0, half);
            return deflater.finished();
        }
    }

    private void write(String name, byte[] contents) throws IOException {
        zip.setLevel(Deflater.DEFAULT_COMPRESSION);
        zip.putNextEntry(entry(name));
        zip.write(contents);
    }

    /** With a fixed time, the same launches give the same file. */
    private static ZipEntry entry(String name) {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        return entry;
    }

    private void list(String name, long bytes, String digest) {
        JsonObject entry = new JsonObject();
        entry.addProperty("bytes", bytes);
        entry.addProperty("sha256", digest);
        entries.add(name, entry);
        namesByDigest.put(digest, name);
    }

    void finish(JsonObject manifest) throws IOException {
        manifest.add("entries", entries);
        byte[] text = (new GsonBuilder()
                                .setPrettyPrinting()
                                .serializeNulls()
                                .disableHtmlEscaping()
                                .create()
                                .toJson(manifest)
                        + "\n")
                .getBytes(StandardCharsets.UTF_8);
        if (text.length > Layout.MOST_MANIFEST_BYTES) {
            throw new IOException(
                    "its launches take more than " + (Layout.MOST_MANIFEST_BYTES >> 20) + " MiB to describe");
        }
        write(Layout.MANIFEST, text);
        write(
                Layout.MANIFEST_DIGEST,
                (Layout.digestOf(text) + "  " + Layout.MANIFEST + "\n").getBytes(StandardCharsets.UTF_8));
        zip.closeEntry();
        zip.setComment(Layout.SEAL + "0".repeat(Layout.DIGEST_CHARS));
        sealing.holdBack();
        zip.finish();
        sealing.seal();
    }

    /** Frees the compressor, and writes nothing more. */
    @Override
    public void close() throws IOException {
        sealing.holdBack();
        zip.close();
    }

    /** Digests all that passes, and puts the digest in the place of the last bytes. */
    private static final class Sealing extends OutputStream {
        private final MessageDigest digest = Layout.newDigest();
        private final ByteArrayOutputStream ending = new ByteArrayOutputStream();
        private final OutputStream file;
        private OutputStream target;

        Sealing(OutputStream file) {
            this.file = file;
            target = new DigestOutputStream(file, digest);
        }

        @Override
        public void write(int value) throws IOException {
            target.write(value);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            target.write(bytes, offset, length);
        }

        void holdBack() {
            target = ending;
        }

        void seal() throws IOException {
            byte[] last = Arrays.copyOf(ending.toByteArray(), ending.size() - Layout.DIGEST_CHARS);
            digest.update(last);
            file.write(last);
            file.write(Layout.finish(digest).getBytes(StandardCharsets.UTF_8));
            file.flush();
        }
    }
}
