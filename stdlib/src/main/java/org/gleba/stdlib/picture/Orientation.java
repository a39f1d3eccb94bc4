package org.gleba.stdlib.picture;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** How the camera was held, as EXIF's values 1 to 8 say. */
record Orientation(int code) {
    static final Orientation UPRIGHT = new Orientation(1);

    private static final short LITTLE_ENDIAN_MARK = 0x4949;
    private static final short ORIENTATION_TAG = 0x0112;
    private static final int ENTRY_BYTES = 12;
    private static final int TILE = 64;

    /** Reads EXIF's TIFF structure. A photograph is still good if that is damaged. */
    static Orientation read(ByteBuffer exif) {
        try {
            exif.order(exif.getShort(0) == LITTLE_ENDIAN_MARK ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
            int directory = exif.getInt(4);
            int entries = Short.toUnsignedInt(exif.getShort(directory));
            for (int entry = 0; entry < entries; entry++) {
                int at = directory + 2 + entry * ENTRY_BYTES;
                if (exif.getShort(at) == ORIENTATION_TAG) {
                    return new Orientation(exif.getShort(at + 8));
                }
            }
            return UPRIGHT;
        } catch (IndexOutOfBoundsException _) {
            return UPRIGHT;
        }
    }

    /** The picture as it is meant to be seen. */
    Picture apply(Picture stored) {
        if (code < 2 || code > 8) {
            return stored;
        }
        boolean transposed = code >= 5;
        boolean columnsReversed = code == 2 || code == 3 || code == 7 || code == 8;
        boolean rowsReversed = code == 3 || code == 4 || code == 6 || code == 7;
        int pixel = stored.channels() * (stored.isDeep() ? 2 : 1);
        int row = stored.width() * pixel;
        int origin = (columnsReversed ? row - pixel : 0) + (rowsReversed ? (stored.height() - 1) * row : 0);
        int columnStep = columnsReversed ? -pixel : pixel;
        int rowStep = rowsReversed ? -row : row;
        int stepX = transposed ? rowStep : columnStep;
        int stepY = transposed ? columnStep : rowStep;
        int height = transposed ? stored.width() : stored.height();
        int width = transposed ? stored.height() : stored.width();

        Picture seen = Picture.blank(height, width, stored.channels(), stored.isDeep());
        byte[] from = stored.bytes();
        byte[] into = seen.bytes();
        // Narrow strips keep the rows that a quarter turn reads in the cache.
        for (int left = 0; left < width; left += TILE) {
            for (int y = 0; y < height; y++) {
                for (int x = left; x < Math.min(left + TILE, width); x++) {
                    System.arraycopy(from, origin + y * stepY + x * stepX, into, (y * width + x) * pixel, pixel);
                }
            }
        }
        return seen;
    }
}
