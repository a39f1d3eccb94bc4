package org.gleba.repl.magic;

import java.util.List;
import org.gleba.repl.session.Language;
import org.jspecify.annotations.Nullable;

/** A notebook's cell, whose first line that is not blank may name another language, as {@code %%python} does. */
public final class Cell {
    public static final String MARK = "%%";
    public static final List<String> MAGICS = List.of("python", "js", "cuda", "opencl", "glsl");

    private final String text;
    private final int lineStart;
    private final int lineEnd;
    private final List<String> words;

    private Cell(String text, int lineStart, int lineEnd) {
        this.text = text;
        this.lineStart = lineStart;
        this.lineEnd = lineEnd;
        words = hasMagic()
                ? List.of(text.substring(lineStart + MARK.length(), lineEnd)
                        .strip()
                        .split("\\s+"))
                : List.of("");
    }

    public static Cell of(String text) {
        int start = text.length() - text.stripLeading().length();
        if (!text.startsWith(MARK, start)) {
            return new Cell(text, 0, 0);
        }
        int end = text.indexOf('\n', start);
        return new Cell(text, start, end < 0 ? text.length() : end);
    }

    public boolean hasMagic() {
        return lineEnd > lineStart;
    }

    /** The word after the mark, known or not; empty if there is none. */
    public String magic() {
        return words.getFirst();
    }

    /** Null for a module's source, and for an unknown magic. */
    public @Nullable Language language() {
        if (!hasMagic()) {
            return Language.GLEBA;
        }
        return switch (magic()) {
            case "python" -> Language.PYTHON;
            case "js" -> Language.JS;
            default -> null;
        };
    }

    /** The text with spaces for the magic's line, so that all else keeps its place. */
    public String code() {
        return text.substring(0, lineStart) + " ".repeat(lineEnd - lineStart) + text.substring(lineEnd);
    }

    /** Where the mark is. */
    public int lineStart() {
        return lineStart;
    }

    /** Where the magic's line ends. */
    public int lineEnd() {
        return lineEnd;
    }

    List<String> arguments() {
        return words.subList(1, words.size());
    }

    String text() {
        return text;
    }
}
