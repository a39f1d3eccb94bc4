package org.gleba.language.values;

import java.util.Iterator;

/** A script's string is a {@link String} or a {@link Rope}; {@code toString} gives the text of either. */
public final class Strings {
    /** How many characters a search may compare between two chances to stop it. */
    private static final int SEARCH_EFFORT = 1 << 26;

    private Strings() {}

    /** As {@link String#indexOf(String, int)}, which can take the product of the two lengths, but it can be stopped. */
    public static int indexOf(String text, String part, int from) {
        int stretch = Math.max(1, SEARCH_EFFORT / Math.max(1, part.length()));
        int start = from;
        for (long done = 0; text.length() - start - part.length() > stretch; done++) {
            int found = text.indexOf(part, start, start + stretch + part.length());
            if (found >= 0) {
                return found;
            }
            Steps.take(done);
            start += stretch;
        }
        return text.indexOf(part, start);
    }

    public static boolean is(Object value) {
        return value instanceof String || value instanceof Rope;
    }

    /** A {@link String} for a {@link Rope}, and any other value as it is. */
    public static Object flatten(Object value) {
        return value instanceof Rope rope ? rope.toString() : value;
    }

    /** In code points. */
    public static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** By code point, which is not the order of UTF-16. */
    static int compare(String a, String b) {
        int common = Math.min(a.length(), b.length());
        for (int i = 0; i < common; i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return Integer.compare(a.length(), b.length());
    }

    static Iterator<Object> iterate(String text) {
        return new Iterator<>() {
            private int offset;

            @Override
            public boolean hasNext() {
                return offset < text.length();
            }

            @Override
            public Object next() {
                int start = offset;
                offset = text.offsetByCodePoints(start, 1);
                return text.substring(start, offset);
            }
        };
    }

    /** The text as a literal. */
    public static String quote(String text) {
        StringBuilder out = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '"', '\\' -> out.append('\\').append(c);
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                case '$' -> out.append(text.startsWith("{", i + 1) ? "\\$" : "$");
                default -> {
                    if (Character.isISOControl(c)) {
                        out.append(c < 0x10 ? "\\x0" : "\\x").append(Integer.toHexString(c));
                    } else {
                        out.append(c);
                    }
                }
            }
        }
        return out.append('"').toString();
    }
}
