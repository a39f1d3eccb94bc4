package org.gleba.interop.csource;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** Words with their brackets matched. Beyond either end the text is empty. */
final class Words {
    static final int MAX_NESTING = 1000;

    private final List<Word> words;
    private final int[] closers;

    Words(List<Word> words) {
        this.words = words;
        closers = new int[words.size()];
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < words.size(); i++) {
            int nesting = nesting(text(i));
            if (nesting > 0) {
                closers[i] = words.size();
                open.push(i);
                requireShallow(open.size());
            } else if (nesting < 0) {
                close(open, i);
            }
        }
    }

    /** A closing brace also ends the parentheses left open within it, so that one mistake stays in its function. */
    private void close(Deque<Integer> open, int closer) {
        boolean brace = is(closer, "}");
        while (brace && !open.isEmpty() && !is(open.getFirst(), "{")) {
            closers[open.pop()] = closer - 1;
        }
        if (!open.isEmpty() && brace == is(open.getFirst(), "{")) {
            closers[open.pop()] = closer;
        }
    }

    private static void requireShallow(int depth) {
        if (depth > MAX_NESTING) {
            throw new GlebaError(ErrorKind.COMPILE, "brackets nest more than " + MAX_NESTING + " deep");
        }
    }

    static int nesting(String text) {
        return switch (text) {
            case "(", "[", "{" -> 1;
            case ")", "]", "}" -> -1;
            default -> 0;
        };
    }

    int size() {
        return words.size();
    }

    Word.Site site(int index) {
        return words.get(index).site();
    }

    String text(int index) {
        return has(index) ? words.get(index).token().text() : "";
    }

    boolean is(int index, String text) {
        return text(index).equals(text);
    }

    boolean is(int index, Token.Kind kind) {
        return has(index) && words.get(index).token().kind() == kind;
    }

    boolean isIdentifier(int index) {
        return is(index, Token.Kind.IDENTIFIER);
    }

    /** An identifier that is not a keyword. */
    boolean isName(int index) {
        return isIdentifier(index) && !Keywords.isKeyword(text(index));
    }

    /** The index after a word, or after the brackets that it opens. It is past the size if they never close. */
    int after(int index) {
        return nesting(text(index)) > 0 ? closers[index] + 1 : index + 1;
    }

    /** The index after the template arguments that open at an index, or -1 if they do not close before a limit. */
    int afterAngles(int index, int limit) {
        int open = 0;
        for (int i = index; i < limit && !is(i, ";"); i = after(i)) {
            if (is(i, "<") && isIdentifier(i - 1)) {
                requireShallow(++open);
            } else if (is(i, ">") || is(i, ">>") || is(i, ">>>")) {
                open -= text(i).length();
                if (open <= 0) {
                    return i + 1;
                }
            }
        }
        return -1;
    }

    private boolean has(int index) {
        return index >= 0 && index < words.size();
    }
}
