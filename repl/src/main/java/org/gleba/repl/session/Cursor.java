package org.gleba.repl.session;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.gleba.repl.session.Syntax.Kind;
import org.gleba.repl.session.Syntax.Piece;
import org.jspecify.annotations.Nullable;

/** What surrounds a place in unfinished code. A path is a name and the members after it, as in {@code a.b.c}. */
final class Cursor {
    /** In a path: the result of calling what comes before, with no arguments. */
    static final String CALL = "()";

    /** In a path: this, and then the literal key or index that is looked up. */
    static final String ITEM = "[";

    final Language language;
    final String code;
    final int offset;

    /** Those that start before the cursor, less the comments. */
    private final List<Piece> pieces = new ArrayList<>();

    private boolean inComment;

    /**
     * A call whose closing bracket is not before the cursor.
     *
     * @param named the names of the arguments so far
     */
    record Call(List<String> callee, Set<String> named) {}

    Cursor(Language language, String code, int offset) {
        this.language = language;
        this.code = code;
        this.offset = Math.clamp(offset, 0, code.length());
        for (Piece piece : Syntax.spans(language, code)) {
            if (piece.start() < this.offset) {
                inComment = piece.kind() == Kind.COMMENT && piece.end() >= this.offset;
                if (piece.kind() != Kind.COMMENT) {
                    pieces.add(piece);
                }
            }
        }
    }

    /** Whether the cursor is in a comment or a number. */
    boolean isMute() {
        Piece touched = touched();
        return inComment || (touched != null && touched.kind() == Kind.NUMBER);
    }

    private @Nullable Piece touched() {
        return !pieces.isEmpty() && pieces.getLast().end() >= offset ? pieces.getLast() : null;
    }

    /** The word that the cursor is in or just after. */
    @Nullable
    Piece word() {
        Piece touched = touched();
        return touched != null && (touched.kind() == Kind.NAME || touched.kind() == Kind.KEYWORD) ? touched : null;
    }

    /** The string that the cursor is in. */
    @Nullable
    Piece string() {
        Piece touched = touched();
        boolean inside = touched != null && touched.kind() == Kind.STRING && (touched.open() || touched.end() > offset);
        return inside ? touched : null;
    }

    /** The position of the piece before the word or string at the cursor. */
    private int before() {
        return pieces.size() - (word() != null || string() != null ? 2 : 1);
    }

    private boolean is(int position, char symbol) {
        return position >= 0 && position < pieces.size() && pieces.get(position).is(code, symbol);
    }

    private boolean isDot(int position) {
        return is(position, '.') && !is(position - 1, '.');
    }

    /** The path whose member is being written: empty for a top-level name, and null if no path leads there. */
    @Nullable
    List<String> owner() {
        return isDot(before()) ? pathEndingAt(before() - 1) : List.of();
    }

    /** The path that the string at the cursor is a subscript of. */
    @Nullable
    List<String> subscripted() {
        return is(before(), '[') ? pathEndingAt(before() - 1) : null;
    }

    boolean startsArgument() {
        return is(before(), '(') || is(before(), ',');
    }

    /** The names before the cursor, for those that the input itself declares. */
    Set<String> earlierNames() {
        Set<String> names = new HashSet<>();
        for (int i = 0; i <= before(); i++) {
            if (pieces.get(i).kind() == Kind.NAME && !isDot(i - 1)) {
                names.add(pieces.get(i).text(code));
            }
        }
        return names;
    }

    @Nullable
    Call call() {
        Set<String> named = new HashSet<>();
        int depth = 0;
        for (int i = pieces.size() - 1; i >= 0; i--) {
            depth -= pieces.get(i).nesting(code);
            if (depth < 0 && is(i, '{') && !is(i - 1, '(') && !is(i - 1, ',')) {
                return null;
            } else if (depth < 0) {
                List<String> callee = is(i, '(') ? pathEndingAt(i - 1) : null;
                if (callee != null) {
                    return new Call(callee, named);
                }
                named.clear();
                depth = 0;
            } else if (depth == 0 && pieces.get(i).kind() == Kind.NAME && (is(i + 1, '=') || is(i + 1, ':'))) {
                named.add(pieces.get(i).text(code));
            }
        }
        return null;
    }

    private @Nullable List<String> pathEndingAt(int last) {
        List<String> reversed = new ArrayList<>();
        int at = last;
        while (at >= 0) {
            Piece piece = pieces.get(at);
            if (is(at, ')') && is(at - 1, '(')) {
                reversed.add(CALL);
                at -= 2;
            } else if (is(at, ']') && is(at - 2, '[')) {
                reversed.add(ITEM + pieces.get(at - 1).text(code));
                at -= 3;
            } else if (piece.kind() != Kind.NAME) {
                return null;
            } else if (isDot(at - 1)) {
                reversed.add(piece.text(code));
                at -= 2;
            } else {
                reversed.add(piece.text(code));
                return reversed.reversed();
            }
        }
        return null;
    }
}
