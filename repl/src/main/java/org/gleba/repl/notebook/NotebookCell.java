package org.gleba.repl.notebook;

import com.google.gson.JsonObject;
import java.util.Locale;

/**
 * One cell.
 *
 * @param line where its text starts in a script, from 1; 0 in an {@code .ipynb} file
 * @param extras its id, metadata and attachments, as far as it has them, in the form of an {@code .ipynb} file
 */
record NotebookCell(Kind kind, String text, int line, JsonObject extras) {
    enum Kind {
        CODE,
        MARKDOWN,
        RAW;

        String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    boolean isRunnable() {
        return kind == Kind.CODE && !text.isBlank();
    }

    /** After as many blank lines as come before it in a script, so that errors name the script's lines. */
    String textInPlace() {
        return "\n".repeat(Math.max(line - 1, 0)) + text;
    }

    /** Empty if it has none. */
    String title() {
        return Json.string(Json.object(extras, "metadata"), "title");
    }
}
