package org.gleba.interop.csource;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** The user's macros, expanded far enough to see what a declaration is. The compiler does the real expansion. */
final class Macros {
    static final int MAX_TOKENS = 5_000_000;
    private static final int MAX_DEPTH = 200;

    /** Its parameters are null if it takes no parentheses. */
    record Macro(@Nullable List<String> parameters, boolean variadic, List<Token> body) {}

    private final Map<String, Macro> defined = new HashMap<>();
    private final Map<String, Macro> definedElsewhere = new HashMap<>();
    private long work;

    /** Takes what follows {@code #define}. One in a branch that is not likely counts only in other such branches. */
    void define(List<Token> line, boolean likely) {
        Token name = line.getFirst();
        List<String> parameters = null;
        boolean variadic = false;
        int at = 1;
        if (line.size() > 1 && line.get(1).is("(") && line.get(1).start() == name.end()) {
            parameters = new ArrayList<>();
            for (at = 2; at < line.size() && !line.get(at - 1).is(")"); at++) {
                Token token = line.get(at);
                variadic |= token.is("...");
                if (token.isIdentifier()) {
                    parameters.add(token.text());
                } else if (token.is("...") && !line.get(at - 1).isIdentifier()) {
                    parameters.add("__VA_ARGS__");
                }
            }
        }
        Macro macro = new Macro(parameters, variadic, line.subList(at, line.size()));
        (likely ? defined : definedElsewhere).put(name.text(), macro);
    }

    void undefine(String name) {
        defined.remove(name);
    }

    boolean isDefined(String name) {
        return defined.containsKey(name);
    }

    @Nullable
    Macro find(String name, boolean likely) {
        Macro macro = defined.get(name);
        return macro != null || likely ? macro : definedElsewhere.get(name);
    }

    /** Adds what the token at an index expands to, and gives the index after the tokens that it used. */
    int expand(List<Token> tokens, int index, boolean likely, List<Token> out) {
        if (find(tokens.get(index).text(), likely) == null) {
            out.add(tokens.get(index));
            return index + 1;
        }
        return new Expansion(this, likely, new HashSet<>(), 0).one(tokens, index, out);
    }

    List<Token> expandAll(List<Token> tokens) {
        return new Expansion(this, true, new HashSet<>(), 0).all(tokens);
    }

    void spend(int tokens, int depth) {
        work += tokens;
        if (work > MAX_TOKENS) {
            throw new GlebaError(
                    ErrorKind.COMPILE, "macros and repeated headers expand to more than " + MAX_TOKENS + " tokens");
        }
        if (depth > MAX_DEPTH) {
            throw new GlebaError(ErrorKind.COMPILE, "macro calls nest more than " + MAX_DEPTH + " deep");
        }
    }
}
