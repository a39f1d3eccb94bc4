package org.gleba.repl.session;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.gleba.language.syntax.Parser;
import org.gleba.language.syntax.SourceError;
import org.gleba.language.syntax.SourceText;
import org.gleba.repl.session.Syntax.Kind;
import org.gleba.repl.session.Syntax.Piece;

/** Whether input goes on, and how far in. Python and JavaScript are judged by their tokens, so neither has to start. */
final class Continuation {
    private static final String STEP = "    ";
    private static final Set<String> PYTHON_BLOCK_ENDS = Set.of("return", "pass", "break", "continue", "raise");

    private Continuation() {}

    static Completeness completeness(Language language, String code) {
        if (language != Language.GLEBA) {
            return guestGoesOn(language, code) ? Completeness.INCOMPLETE : Completeness.COMPLETE;
        }
        try {
            Parser.parse(new SourceText("<input>", code, code));
            return Completeness.COMPLETE;
        } catch (SourceError error) {
            return error.incomplete() ? Completeness.INCOMPLETE : Completeness.INVALID;
        }
    }

    private static boolean guestGoesOn(Language language, String code) {
        List<Piece> pieces = significant(language, code);
        if (pieces.isEmpty()) {
            return false;
        }
        Piece last = pieces.getLast();
        if (last.open()) {
            return spansLines(last, code);
        } else if (depth(pieces, code) > 0) {
            return true;
        } else if (language == Language.JS) {
            String text = code.substring(0, last.end());
            return last.kind() == Kind.SYMBOL
                    && "+-*%&|^=<>?:,.".contains(last.text(code))
                    && !text.endsWith("++")
                    && !text.endsWith("--");
        }
        // As in Python's own shell, a blank line ends a block.
        String line = lastLine(code);
        boolean inBlock = !line.isBlank() && (line.startsWith("@") || isInBlock(pieces, code));
        return last.is(code, ':') || last.is(code, '\\') || inBlock;
    }

    private static boolean spansLines(Piece open, String code) {
        String text = open.text(code);
        return open.kind() == Kind.COMMENT
                || text.startsWith("`")
                || text.startsWith("}")
                || text.startsWith("\"\"\"")
                || text.startsWith("'''");
    }

    /** Whether Python's last statement is indented. */
    private static boolean isInBlock(List<Piece> pieces, String code) {
        boolean indented = false;
        int depth = 0;
        int previousEnd = 0;
        for (Piece piece : pieces) {
            String gap = code.substring(previousEnd, piece.start());
            if (depth == 0 && previousEnd > 0 && gap.contains("\n")) {
                indented = !gap.endsWith("\n");
            }
            depth += piece.nesting(code);
            previousEnd = piece.end();
        }
        return indented;
    }

    static String indentation(Language language, String code) {
        List<Piece> pieces = significant(language, code);
        if (pieces.isEmpty()) {
            return "";
        }
        String line = lastLine(code);
        String blanks = line.substring(0, line.length() - line.stripLeading().length());
        if (pieces.getLast().open()) {
            return blanks;
        }
        int depth = depth(pieces, code);
        if (language != Language.PYTHON) {
            return STEP.repeat(openingLines(pieces, code));
        }
        if (pieces.getLast().is(code, ':') || pieces.getLast().nesting(code) > 0) {
            return blanks + STEP;
        }
        boolean ends = depth == 0 && PYTHON_BLOCK_ENDS.contains(line.strip().split(" ", 2)[0]);
        return ends ? blanks.substring(Math.min(STEP.length(), blanks.length())) : blanks;
    }

    /** How many lines have left a bracket open: several on one line are one step in. */
    private static int openingLines(List<Piece> pieces, String code) {
        Deque<Integer> lines = new ArrayDeque<>();
        int line = 0;
        int previousEnd = 0;
        for (Piece piece : pieces) {
            line += code.substring(previousEnd, piece.start()).contains("\n") ? 1 : 0;
            previousEnd = piece.end();
            if (piece.nesting(code) > 0) {
                lines.push(line);
            } else if (piece.nesting(code) < 0) {
                lines.poll();
            }
        }
        return Set.copyOf(lines).size();
    }

    private static List<Piece> significant(Language language, String code) {
        List<Piece> pieces = new ArrayList<>(Syntax.spans(language, code));
        pieces.removeIf(piece -> piece.kind() == Kind.COMMENT && !piece.open());
        return pieces;
    }

    private static int depth(List<Piece> pieces, String code) {
        int depth = 0;
        for (Piece piece : pieces) {
            depth += piece.nesting(code);
        }
        return depth;
    }

    private static String lastLine(String code) {
        return code.substring(code.lastIndexOf('\n') + 1);
    }
}
