package org.gleba.interop.opencl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.gleba.interop.csource.Include;
import org.gleba.interop.csource.Lexer;
import org.gleba.interop.csource.SourceFile;
import org.gleba.interop.csource.Token;
import org.jspecify.annotations.Nullable;

/**
 * The directives of one file that matter when its headers are pasted in.
 *
 * @param once whether it has {@code #pragma once}
 * @param guard the macro of its include guard
 */
record Directives(List<Line> lines, boolean once, @Nullable String guard) {
    enum Kind {
        IF,
        ELSE,
        END,
        /** Either end of an include guard. */
        GUARD,
        INCLUDE,
        UNDEFINE,
        /** {@code #pragma once}, and a {@code #line}, which would point messages away from the file. */
        DROPPED
    }

    /**
     * It runs from its {@code #} to the end of its last token, which is on {@code lastLine}.
     *
     * @param subject the token after the directive's name
     */
    record Line(Kind kind, String subject, int start, int end, int lastLine, List<Include> includes) {
        Line asGuard() {
            return new Line(Kind.GUARD, subject, start, end, lastLine, includes);
        }
    }

    static Directives of(SourceFile file) {
        List<Token> tokens =
                file.text().indexOf('#') < 0 && !file.text().contains("%:") ? List.of() : Lexer.tokens(file.text());
        Deque<Include> includes = new ArrayDeque<>(file.includes());
        List<Line> lines = new ArrayList<>();
        boolean once = false;
        for (int first = 0; first < tokens.size(); first = Lexer.lineEnd(tokens, first)) {
            List<Token> words = tokens.subList(first, Lexer.lineEnd(tokens, first));
            Token last = words.getLast();
            List<Include> named = new ArrayList<>();
            while (!includes.isEmpty() && includes.element().start() < last.end()) {
                named.add(includes.remove());
            }
            Kind kind = words.getFirst().startsDirective() && words.size() > 1 ? kind(words) : null;
            if (kind != null) {
                once |= words.get(1).is("pragma");
                String subject = words.size() > 2 ? words.get(2).text() : "";
                lines.add(new Line(kind, subject, words.getFirst().start(), last.end(), last.line(), named));
            }
        }
        if (!isGuarded(tokens, lines)) {
            return new Directives(lines, once, null);
        }
        lines.set(0, lines.getFirst().asGuard());
        lines.set(lines.size() - 1, lines.getLast().asGuard());
        return new Directives(lines, once, lines.getFirst().subject());
    }

    private static @Nullable Kind kind(List<Token> words) {
        return switch (words.get(1).text()) {
            case "if", "ifdef", "ifndef" -> Kind.IF;
            case "else", "elif", "elifdef", "elifndef" -> Kind.ELSE;
            case "endif" -> Kind.END;
            case "include", "import" -> Kind.INCLUDE;
            case "undef" -> Kind.UNDEFINE;
            case "line" -> Kind.DROPPED;
            case "pragma" -> words.getLast().is("once") && words.size() == 3 ? Kind.DROPPED : null;
            default -> words.get(1).kind() == Token.Kind.NUMBER ? Kind.DROPPED : null;
        };
    }

    /** Whether the whole file lies between {@code #ifndef X}, {@code #define X} and one {@code #endif}. */
    private static boolean isGuarded(List<Token> tokens, List<Line> lines) {
        boolean opens = tokens.size() > 6
                && tokens.get(0).startsDirective()
                && tokens.get(1).is("ifndef")
                && tokens.get(3).startsDirective()
                && tokens.get(4).is("define")
                && tokens.get(5).is(tokens.get(2).text());
        int depth = 0;
        for (Line line : opens ? lines : List.<Line>of()) {
            if (line.kind() == Kind.IF) {
                depth++;
            } else if (depth == 1 && (line.kind() == Kind.ELSE || line.kind() == Kind.END)) {
                return line.kind() == Kind.END && line.end() == tokens.getLast().end();
            } else if (line.kind() == Kind.END) {
                depth--;
            }
        }
        return false;
    }
}
