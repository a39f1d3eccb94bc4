package org.gleba.stdlib.display;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Text, and perhaps the same thing as HTML. */
record TextDisplay(String text, @Nullable String html) implements Display {
    TextDisplay(String text) {
        this(text, null);
    }

    @Override
    public Map<String, String> bundle() {
        return html == null ? Map.of("text/plain", text) : Map.of("text/plain", text, "text/html", html);
    }
}
