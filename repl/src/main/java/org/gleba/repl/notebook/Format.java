package org.gleba.repl.notebook;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a notebook can be written as. */
public enum Format {
    HTML,
    IPYNB;

    /** By a file's extension; null for another. */
    public static @Nullable Format of(String name) {
        return switch (extension(name)) {
            case "html", "htm" -> HTML;
            case "ipynb" -> IPYNB;
            default -> null;
        };
    }

    /** In lower case, and empty if there is none. */
    static String extension(String name) {
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT) : "";
    }
}
