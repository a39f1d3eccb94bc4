package org.gleba.interop.csource;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A file with changes that leave the line and column of everything else as they were. */
final class EditedFile {
    private static final Set<String> CONDITIONALS =
            Set.of("if", "ifdef", "ifndef", "elif", "elifdef", "elifndef", "else", "endif");
    private static final Set<String> STATEMENT_PRAGMAS =
            Set.of("omp", "acc", "unroll", "nounroll", "ivdep", "simd", "GCC", "clang");

    final SourceFile source;
    final List<Token> tokens;
    private final int number;
    private final BitSet blank = new BitSet();
    private final Map<Integer, String> markers = new HashMap<>();
    private final Map<Integer, String> additions = new HashMap<>();
    private final Map<Integer, Include> includes = new HashMap<>();

    EditedFile(SourceFile source, int number) {
        this.source = source;
        this.number = number;
        tokens = Lexer.tokens(source.text());
        for (Include include : source.includes()) {
            includes.put(include.start(), include);
        }
    }

    @Nullable
    Include includeAt(Token token) {
        return includes.get(token.start());
    }

    /** Directives stay, but for pragmas that belong to a statement. */
    void blank(int first, int last) {
        for (int i = first; i <= last; ) {
            boolean directive = tokens.get(i).startsDirective();
            int end = directive ? Lexer.lineEnd(tokens, i) : i + 1;
            if (!directive || isStatementPragma(i, end)) {
                blank.set(i, end);
            }
            i = end;
        }
    }

    private boolean isStatementPragma(int start, int end) {
        return end - start > 2
                && tokens.get(start + 1).is("pragma")
                && STATEMENT_PRAGMAS.contains(tokens.get(start + 2).text());
    }

    /** This moves what follows on the token's line. */
    void addAfter(int token, String text) {
        additions.merge(token, text, String::concat);
    }

    boolean endsLine(int token) {
        return token + 1 == tokens.size() || tokens.get(token + 1).startsLine();
    }

    /** A macro that is defined once the preprocessor enters a branch. */
    String marker(int branch) {
        return markers.computeIfAbsent(branch, _ -> "__GLEBA_KEPT_" + number + "_" + (branch + 1));
    }

    /** The new text, in which each of the user's headers is included by the name given for it. */
    String render(Map<Path, String> names) {
        String text = source.text();
        StringBuilder out = new StringBuilder(text.length() + 64);
        if (markers.containsKey(-1)) {
            out.append("#define ").append(markers.get(-1)).append("\n#line 1\n");
        }
        boolean renumbers = markers.size() > (markers.containsKey(-1) ? 1 : 0);
        boolean conditional = false;
        int copied = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.startsLine()) {
                conditional = token.is("#")
                        && !endsLine(i)
                        && CONDITIONALS.contains(tokens.get(i + 1).text());
            }
            if (conditional && token.start() >= copied && Condition.isImplied(token.text())) {
                out.append(text, copied, token.start()).append("__CUDACC__");
                copied = token.end();
            } else if (token.start() >= copied) {
                out.append(text, copied, token.start());
                copied = write(i, names, out);
            }
            out.append(additions.getOrDefault(i, ""));
            if (conditional && renumbers && endsLine(i)) {
                // A #line in a branch that is left out has no effect, so every branch needs its own.
                out.append(markers.containsKey(i) ? "\n#define " + markers.get(i) : "");
                out.append("\n#line ").append(token.line()).append('\n');
            }
        }
        return out.append(text, copied, text.length()).append("\n\n").toString();
    }

    /** Gives how much of the source has then been used. */
    private int write(int index, Map<Path, String> names, StringBuilder out) {
        Token token = tokens.get(index);
        Include include = includeAt(token);
        if (include != null && include.target() != null) {
            out.append('"').append(names.get(include.target())).append('"');
            return include.end();
        }
        for (int at = token.start(); at < token.end(); at++) {
            char c = source.text().charAt(at);
            out.append(blank.get(index) && c > ' ' ? ' ' : c);
        }
        return token.end();
    }
}
