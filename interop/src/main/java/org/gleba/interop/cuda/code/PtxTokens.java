package org.gleba.interop.cuda.code;

/** Steps through PTX without its comments. A dot starts a token, so {@code ld.global} is two. */
final class PtxTokens {
    private final String text;
    private int start;
    private int end;
    private String token = "";

    PtxTokens(String text, int from) {
        this.text = text;
        end = from;
        next();
    }

    /** Empty at the end. */
    String token() {
        return token;
    }

    int start() {
        return start;
    }

    boolean atEnd() {
        return token.isEmpty();
    }

    boolean is(String spelling) {
        return token.equals(spelling);
    }

    boolean isName() {
        return !atEnd() && isWordPart(token.charAt(0)) && !Character.isDigit(token.charAt(0));
    }

    /** The token's value, or 0 if it is not a whole number. */
    long number() {
        try {
            return Long.decode(token.endsWith("U") ? token.substring(0, token.length() - 1) : token);
        } catch (NumberFormatException _) {
            return 0;
        }
    }

    boolean accept(String spelling) {
        boolean found = is(spelling);
        if (found) {
            next();
        }
        return found;
    }

    void next() {
        start = afterBlanks(end);
        end = Math.min(start + 1, text.length());
        char first = start < end ? text.charAt(start) : ' ';
        if (first == '"') {
            end = after("\"", end);
        } else if (first == '.' || isWordPart(first)) {
            while (end < text.length() && isWordPart(text.charAt(end))) {
                end++;
            }
        }
        token = text.substring(start, end);
    }

    private int afterBlanks(int from) {
        int at = from;
        while (at < text.length()) {
            char letter = text.charAt(at);
            if (letter <= ' ') {
                at++;
            } else if (letter == '/' && text.startsWith("//", at)) {
                at = after("\n", at);
            } else if (letter == '/' && text.startsWith("/*", at)) {
                at = after("*/", at + 2);
            } else {
                break;
            }
        }
        return at;
    }

    private int after(String closer, int from) {
        int found = text.indexOf(closer, from);
        return found < 0 ? text.length() : found + closer.length();
    }

    private static boolean isWordPart(char letter) {
        return Character.isLetterOrDigit(letter) || letter == '_' || letter == '$' || letter == '%';
    }
}
