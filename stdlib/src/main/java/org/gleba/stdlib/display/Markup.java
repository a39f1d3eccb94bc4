package org.gleba.stdlib.display;

/** Puts text into HTML and SVG. */
public final class Markup {
    private static final int REPLACEMENT = 0xfffd;

    private Markup() {}

    /** Safe as an element's text and within an attribute's quotes. A character that XML forbids is replaced. */
    public static String escape(String text) {
        StringBuilder escaped = new StringBuilder(text.length());
        text.codePoints().forEach(character -> {
            switch (character) {
                case '&' -> escaped.append("&amp;");
                case '<' -> escaped.append("&lt;");
                case '>' -> escaped.append("&gt;");
                case '"' -> escaped.append("&quot;");
                case '\'' -> escaped.append("&#39;");
                default -> escaped.appendCodePoint(isAllowed(character) ? character : REPLACEMENT);
            }
        });
        return escaped.toString();
    }

    private static boolean isAllowed(int character) {
        if (character < ' ') {
            return character == '\n' || character == '\t' || character == '\r';
        }
        return Character.getType(character) != Character.SURROGATE && character != 0xfffe && character != 0xffff;
    }
}
