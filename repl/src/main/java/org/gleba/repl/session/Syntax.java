package org.gleba.repl.session;

import java.util.List;
import java.util.Set;
import org.gleba.language.syntax.Parser;

/** Splits code that may be unfinished or wrong into pieces, for colours and for finding what is at a cursor. */
public final class Syntax {
    /** These are keywords only where they begin their construct. */
    private static final Set<String> GLEBA_OPENERS =
            Set.of("kernel", "unchecked", "struct", "shared", "use", "test", "with", "as");

    private static final Set<String> PYTHON_KEYWORDS = words(
            "False None True and as assert async await break class continue def del elif else except finally for from"
                    + " global if import in is lambda nonlocal not or pass raise return try while with yield");
    private static final Set<String> JS_KEYWORDS =
            words("async await break case catch class const continue default delete do else extends false finally for"
                    + " function if in instanceof let new null of return switch this throw true try typeof undefined"
                    + " var void while yield");

    public enum Kind {
        KEYWORD,
        NAME,
        NUMBER,
        STRING,
        COMMENT,
        SYMBOL
    }

    /**
     * Blanks are in no piece, and a symbol is one character.
     *
     * @param open whether it is a string or comment that lacks its end
     */
    public record Piece(int start, int end, Kind kind, boolean open) {
        public String text(String code) {
            return code.substring(start, end);
        }

        boolean is(String code, char symbol) {
            return kind == Kind.SYMBOL && code.charAt(start) == symbol;
        }

        /** 1 for an opening bracket, -1 for a closing one, and else 0. */
        int nesting(String code) {
            char symbol = kind == Kind.SYMBOL ? code.charAt(start) : ' ';
            return "([{".indexOf(symbol) >= 0 ? 1 : ")]}".indexOf(symbol) >= 0 ? -1 : 0;
        }
    }

    private Syntax() {}

    public static List<Piece> spans(Language language, String code) {
        return new Splitter(language, code).split();
    }

    static Set<String> keywords(Language language) {
        return switch (language) {
            case GLEBA -> Parser.keywords();
            case PYTHON -> PYTHON_KEYWORDS;
            case JS -> JS_KEYWORDS;
        };
    }

    static Set<String> openers(Language language) {
        return language == Language.GLEBA ? GLEBA_OPENERS : Set.of();
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" "));
    }
}
