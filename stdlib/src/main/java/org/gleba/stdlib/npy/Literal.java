package org.gleba.stdlib.npy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Python literals of an NPY header: strings, ints, bools, dicts, and lists and tuples, which are both lists. */
final class Literal {
    private static final int MAX_DEPTH = 100;
    private static final int HEX = 16;

    private final String text;
    private int at;

    private Literal(String text) {
        this.text = text;
    }

    static Object parse(String text) throws IOException {
        try {
            return new Literal(text).value(0);
        } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
            throw damaged();
        }
    }

    static IOException damaged() {
        return new IOException("its header is damaged");
    }

    static <T> T as(Class<T> type, @Nullable Object value) throws IOException {
        if (value == null || !type.isInstance(value)) {
            throw damaged();
        }
        return type.cast(value);
    }

    /** A string literal in ASCII. */
    static String quote(String text) {
        StringBuilder quoted = new StringBuilder("'");
        for (int point : text.codePoints().toArray()) {
            if (point < ' ' || point > '~' || point == '\'' || point == '\\') {
                quoted.append("\\U").append(HexFormat.of().toHexDigits(point));
            } else {
                quoted.append((char) point);
            }
        }
        return quoted.append('\'').toString();
    }

    private Object value(int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw damaged();
        }
        if (accept('{')) {
            Map<Object, Object> entries = new HashMap<>();
            while (!accept('}')) {
                String key = as(String.class, value(depth + 1));
                if (!accept(':')) {
                    throw damaged();
                }
                entries.put(key, value(depth + 1));
                endItem('}');
            }
            return entries;
        }
        if (accept('(')) {
            return items(')', depth);
        }
        if (accept('[')) {
            return items(']', depth);
        }
        if (accept('\'')) {
            return string('\'');
        }
        return accept('"') ? string('"') : word();
    }

    private List<Object> items(char closer, int depth) throws IOException {
        List<Object> items = new ArrayList<>();
        while (!accept(closer)) {
            items.add(value(depth + 1));
            endItem(closer);
        }
        return items;
    }

    private void endItem(char closer) throws IOException {
        if (!accept(',') && text.charAt(at) != closer) {
            throw damaged();
        }
    }

    private String string(char quote) {
        StringBuilder string = new StringBuilder();
        for (char next = text.charAt(at++); next != quote; next = text.charAt(at++)) {
            string.appendCodePoint(next == '\\' ? escaped(text.charAt(at++)) : next);
        }
        return string.toString();
    }

    private int escaped(char letter) {
        return switch (letter) {
            case 'x' -> hex(2);
            case 'u' -> hex(4);
            case 'U' -> hex(8);
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            default -> letter;
        };
    }

    private int hex(int digits) {
        at += digits;
        return Integer.parseInt(text, at - digits, at, HEX);
    }

    private Object word() {
        int start = at;
        while (Character.isLetterOrDigit(text.charAt(at))) {
            at++;
        }
        String word = text.substring(start, at);
        if (word.equals("True") || word.equals("False")) {
            return word.equals("True");
        }
        // Python 2 marked its long ints.
        return Long.parseLong(word.endsWith("L") ? word.substring(0, word.length() - 1) : word);
    }

    private boolean accept(char wanted) {
        while (Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        if (text.charAt(at) != wanted) {
            return false;
        }
        at++;
        return true;
    }
}
