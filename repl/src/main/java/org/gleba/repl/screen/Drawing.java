package org.gleba.repl.screen;

import org.gleba.stdlib.chart.Chart;
import org.gleba.stdlib.display.ChartDisplay;
import org.gleba.stdlib.display.Display;
import org.gleba.stdlib.display.PictureDisplay;
import org.gleba.stdlib.picture.Picture;

/** Turns displays into what a terminal draws. */
public final class Drawing {
    /** The pixels of a character, on the small side so that a picture fits. */
    private static final int CELL_WIDTH = 8;

    private static final int CELL_HEIGHT = 16;
    private static final int SMALLEST_SIDE = 128;
    private static final int KITTY_CHUNK = 4096;

    private Drawing() {}

    /** The text to write, with its last newline. A size that is not positive is taken to be 80 by 24. */
    public static String of(Display display, Graphics graphics, int columns, int rows) {
        int width = columns > 0 ? columns : 80;
        int height = Math.max((rows > 0 ? rows : 24) - 2, 1);
        if (graphics != Graphics.PLAIN && display instanceof PictureDisplay(Picture picture)) {
            if (graphics == Graphics.BLOCKS) {
                return HalfBlocks.of(Resampler.fit(picture, width, 2 * height, 1));
            }
            Picture fitted = Resampler.fit(picture, width * CELL_WIDTH, height * CELL_HEIGHT, SMALLEST_SIDE);
            return (graphics == Graphics.KITTY ? kitty(fitted) : Sixel.of(fitted)) + "\n";
        }
        if (graphics != Graphics.PLAIN && display instanceof ChartDisplay(Chart chart)) {
            return Braille.of(chart, width, height);
        }
        return display.text() + "\n";
    }

    private static String kitty(Picture picture) {
        String png = new PictureDisplay(picture).png();
        StringBuilder out = new StringBuilder();
        for (int at = 0; at < png.length(); at += KITTY_CHUNK) {
            int end = Math.min(at + KITTY_CHUNK, png.length());
            // q=2 keeps the terminal from answering into the input.
            out.append(at == 0 ? "\033_Ga=T,f=100,q=2," : "\033_G")
                    .append(end < png.length() ? "m=1;" : "m=0;")
                    .append(png, at, end)
                    .append("\033\\");
        }
        return out.toString();
    }
}
