package org.gleba.interop.gl.shader.outline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import org.gleba.interop.csource.Token;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/**
 * Reads the global declarations of a shader that the driver has accepted. A driver tells nothing of their order,
 * forgets those that are not used, and shortens arrays to the part that is.
 */
public final class Outline {
    private static final Set<String> QUALIFIERS = Set.of(
            "const",
            "in",
            "out",
            "attribute",
            "varying",
            "uniform",
            "buffer",
            "shared",
            "centroid",
            "sample",
            "patch",
            "flat",
            "smooth",
            "noperspective",
            "invariant",
            "precise",
            "highp",
            "mediump",
            "lowp",
            "coherent",
            "volatile",
            "restrict",
            "readonly",
            "writeonly",
            "subroutine");
    private static final List<String> MATRIX_ORDERS = List.of("row_major", "column_major");
    private static final List<String> PACKINGS = List.of("std140", "std430", "shared", "packed");

    private final List<Token> tokens;
    private final Map<String, List<Declaration>> structs = new HashMap<>();
    private final Map<String, Map<String, String>> defaults = new HashMap<>();
    private final List<Declaration> declarations = new ArrayList<>();
    private final StringBuilder constants = new StringBuilder();
    private boolean sizesGroup;
    private int at;

    public Outline(List<Token> tokens) {
        this.tokens = tokens;
        while (at < tokens.size()) {
            statement();
        }
    }

    public List<Declaration> declarations() {
        return declarations;
    }

    /** The declarations that a constant expression can depend on, as source. */
    public String constants() {
        return constants + (sizesGroup ? "" : "layout(local_size_x = 1) in;\n");
    }

    private void statement() {
        int start = at;
        if (peek().equals("precision")) {
            skipTo(";");
            at++;
            return;
        }
        Map<String, String> qualifiers = qualifiers();
        boolean bare = peek().equals(";");
        boolean struct = peek().equals("struct");
        for (String storage : List.of("uniform", "buffer")) {
            if (qualifiers.containsKey(storage)) {
                Map<String, String> own = qualifiers;
                qualifiers = new HashMap<>(defaults.getOrDefault(storage, Map.of()));
                own.forEach(adder(qualifiers));
                if (bare) {
                    defaults.put(storage, qualifiers);
                }
            }
        }
        if (bare) {
            at++;
        } else {
            declare(qualifiers, declarations);
        }
        if (qualifiers.containsKey("local_size_variable")) {
            throw new GlebaError(
                    ErrorKind.COMPILE,
                    "a compute shader needs a fixed local size",
                    "write layout(local_size_x = N) in, and give N in defines:");
        }
        boolean groupSize = bare && qualifiers.keySet().stream().anyMatch(name -> name.startsWith("local_size_"));
        sizesGroup |= groupSize;
        if (groupSize || (tokens.get(at - 1).is(";") && (qualifiers.containsKey("const") || struct))) {
            constants.append(text(start, at)).append('\n');
        }
    }

    /** Adds qualifiers, of which a later one replaces its rivals. */
    private static BiConsumer<String, String> adder(Map<String, String> qualifiers) {
        return (name, value) -> {
            for (List<String> rivals : List.of(MATRIX_ORDERS, PACKINGS)) {
                if (rivals.contains(name)) {
                    rivals.forEach(qualifiers::remove);
                }
            }
            qualifiers.put(name, value);
        };
    }

    private Map<String, String> qualifiers() {
        Map<String, String> found = new HashMap<>();
        while (true) {
            if (accept("layout")) {
                while (at < tokens.size() && !accept(")")) {
                    at++;
                    String name = next().toLowerCase(Locale.ROOT);
                    adder(found).accept(name, accept("=") ? skipTo(",", ")") : "");
                }
            } else if (QUALIFIERS.contains(peek())) {
                found.put(next(), "");
                if (accept("(")) {
                    skipTo(")");
                    at++;
                }
            } else {
                return found;
            }
        }
    }

    /** Reads from the type to the end of the declaration, or of the function that it turns out to be. */
    private void declare(Map<String, String> qualifiers, List<Declaration> into) {
        boolean struct = accept("struct");
        String type = peek().equals("{") ? "struct" : next();
        List<Declaration> members = structs.getOrDefault(type, List.of());
        boolean body = accept("{");
        if (body) {
            members = new ArrayList<>();
            while (at < tokens.size() && !accept("}")) {
                declare(qualifiers(), members);
            }
            if (struct) {
                structs.put(type, members);
            }
        }
        boolean block = body && !struct;
        List<String> ofType = lengths();
        if (block && peek().equals(";")) {
            into.add(new Declaration(qualifiers, type, members, true, "", List.of(), false));
        }
        while (at < tokens.size() && !accept(";")) {
            String name = next();
            if (name.equals("(") || peek().equals("(")) {
                skipFunction();
                return;
            }
            List<String> lengths = lengths();
            lengths.addAll(ofType);
            boolean initialised = accept("=");
            skipTo(",", ";");
            accept(",");
            if (!name.equals(",")) {
                into.add(new Declaration(qualifiers, type, members, block, name, lengths, initialised));
            }
        }
    }

    private void skipFunction() {
        skipTo("{", ";");
        if (accept("{")) {
            skipTo("}");
        }
        at = Math.min(at + 1, tokens.size());
    }

    private List<String> lengths() {
        List<String> lengths = new ArrayList<>();
        while (accept("[")) {
            lengths.add(skipTo("]"));
            accept("]");
        }
        return lengths;
    }

    /** Goes to the next of those tokens that is in no bracket, and gives what lay before it. */
    private String skipTo(String... ends) {
        int start = at;
        List<String> wanted = List.of(ends);
        for (int depth = 0; at < tokens.size() && (depth > 0 || !wanted.contains(peek())); at++) {
            depth += "([{".contains(peek()) ? 1 : ")]}".contains(peek()) ? -1 : 0;
        }
        return text(start, at);
    }

    private String text(int from, int to) {
        StringJoiner text = new StringJoiner(" ");
        for (Token token : tokens.subList(from, to)) {
            text.add(token.text());
        }
        // The lexer is C's, which has no such operator.
        return text.toString().replace("^ ^", "^^");
    }

    private String peek() {
        return at < tokens.size() ? tokens.get(at).text() : ";";
    }

    private String next() {
        String text = peek();
        at = Math.min(at + 1, tokens.size());
        return text;
    }

    private boolean accept(String text) {
        boolean found = at < tokens.size() && tokens.get(at).is(text);
        at += found ? 1 : 0;
        return found;
    }
}
