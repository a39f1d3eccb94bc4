package org.gleba.stdlib.display;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.gleba.stdlib.picture.Picture;
import org.gleba.stdlib.picture.Png;

/** A picture. */
public record PictureDisplay(Picture picture) implements Display {
    private static final List<String> CHANNELS = List.of("gray", "gray and alpha", "RGB", "RGBA");

    @Override
    public String text() {
        return "<picture " + picture.width() + " x " + picture.height() + ", " + CHANNELS.get(picture.channels() - 1)
                + ">";
    }

    @Override
    public Map<String, String> bundle() {
        return Map.of("text/plain", text(), "image/png", png());
    }

    /** A PNG file in base64. */
    public String png() {
        try {
            return Base64.getEncoder().encodeToString(Png.encode(picture));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
