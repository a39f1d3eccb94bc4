package org.gleba.interop.opencl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.csource.Lexer;
import org.gleba.interop.csource.Token;

/**
 * The tokens of a {@link FlatSource} outside directives, without attributes, and its macros. Every branch of a
 * condition is in it and no macro is expanded, so it only suggests what to ask the compiler.
 */
final class Outline {
    /**
     * @param region see {@link FlatSource#REGION}
     * @param depth how many braces are open before it
     */
    record Word(String text, boolean isName, String region, int depth) {
        boolean is(String spelling) {
            return text.equals(spelling);
        }

        boolean isKernel() {
            return is("kernel") || is("__kernel");
        }
    }

    private final List<Word> words = new ArrayList<>();
    /** The tokens of each definition of a macro, after its parameters. */
    private final Map<String, List<List<String>>> macros = new HashMap<>();
    /** Names that stand for an attribute, and whether each takes arguments. */
    private final Map<String, Boolean> attributes = new HashMap<>(Map.of("__attribute__", true, "_Alignas", true));

    private final Deque<Integer> depthsAtConditions = new ArrayDeque<>();
    private String region = "";
    private int depth;

    Outline(String text) {
        List<Token> tokens = Lexer.tokens(text);
        int next = 0;
        while (next < tokens.size()) {
            Token token = tokens.get(next);
            Boolean takesArguments = attributes.get(token.text());
            if (token.startsDirective()) {
                int end = Lexer.lineEnd(tokens, next);
                directive(tokens.subList(next, end));
                next = end;
            } else if (takesArguments != null) {
                next = takesArguments ? afterArguments(tokens, next + 1) : next + 1;
            } else {
                words.add(new Word(token.text(), token.kind() == Token.Kind.IDENTIFIER, region, depth));
                depth = token.is("{") ? depth + 1 : token.is("}") ? Math.max(0, depth - 1) : depth;
                next++;
            }
        }
    }

    List<Word> words() {
        return words;
    }

    Map<String, List<List<String>>> macros() {
        return macros;
    }

    List<List<String>> definitions(String macro) {
        return macros.getOrDefault(macro, List.of());
    }

    boolean anyMacroHas(String token) {
        for (String macro : macros.keySet()) {
            if (macroHas(macro, token)) {
                return true;
            }
        }
        return false;
    }

    boolean macroHas(String macro, String token) {
        for (List<String> body : definitions(macro)) {
            if (body.contains(token)) {
                return true;
            }
        }
        return false;
    }

    private void directive(List<Token> line) {
        String name = line.size() > 1 ? line.get(1).text() : "";
        if (name.startsWith("if")) {
            depthsAtConditions.push(depth);
        } else if (name.startsWith("el") && !depthsAtConditions.isEmpty()) {
            depth = depthsAtConditions.element();
        } else if (name.equals("endif")) {
            depthsAtConditions.poll();
        } else if (name.equals("define") && line.size() > 2) {
            define(line);
        }
    }

    private void define(List<Token> line) {
        Token name = line.get(2);
        if (name.text().startsWith(FlatSource.REGION)) {
            region = name.text();
            return;
        }
        boolean takesArguments =
                line.size() > 3 && line.get(3).is("(") && line.get(3).start() == name.end();
        List<String> body = new ArrayList<>();
        for (Token token : line.subList(takesArguments ? afterArguments(line, 3) : 3, line.size())) {
            body.add(token.text());
        }
        macros.putIfAbsent(name.text(), new ArrayList<>());
        definitions(name.text()).add(body);
        boolean isAttribute = !body.isEmpty()
                && attributes.containsKey(body.getFirst())
                && (body.size() == 1 || body.getLast().equals(")"));
        if (isAttribute) {
            attributes.put(name.text(), takesArguments);
        }
    }

    private static int afterArguments(List<Token> tokens, int start) {
        int next = start;
        int open = 0;
        while (next < tokens.size()
                && (open > 0 || (next == start && tokens.get(next).is("(")))) {
            open += tokens.get(next).is("(") ? 1 : tokens.get(next).is(")") ? -1 : 0;
            next++;
        }
        return next;
    }
}
