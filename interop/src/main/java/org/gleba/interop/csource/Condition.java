package org.gleba.interop.csource;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Guesses how an {@code #if} falls. The macros of the compiler's own headers are mostly unknown, and count as 0. */
final class Condition {
    private static final List<Set<String>> PRECEDENCE = List.of(
            Set.of("||"),
            Set.of("&&"),
            Set.of("|"),
            Set.of("^"),
            Set.of("&"),
            Set.of("==", "!="),
            Set.of("<", ">", "<=", ">="),
            Set.of("<<", ">>"),
            Set.of("+", "-"),
            Set.of("*", "/", "%"));
    private static final int MAX_DEPTH = 100;

    private final Macros macros;
    private final Map<String, Long> builtIn;
    private List<Token> tokens = List.of();
    private int at;

    /** For a compiler whose own macros are among {@code macros}. */
    Condition(Macros macros) {
        this.macros = macros;
        builtIn = Map.of();
    }

    Condition(Macros macros, int architecture) {
        this.macros = macros;
        builtIn = Map.of(
                "__CUDA_ARCH__", architecture * 10L,
                "__CUDACC__", 1L,
                "__CUDACC_RTC__", 1L,
                "__CUDACC_VER_MAJOR__", 13L,
                "CUDART_VERSION", 13_000L,
                "CUDA_VERSION", 13_000L,
                "__cplusplus", 201_703L,
                "__has_include", 1L,
                "true", 1L);
    }

    /** Macros that nvcc has and NVRTC lacks. To define them would mislead the toolkit's headers. */
    static boolean isImplied(String name) {
        return name.equals("__NVCC__") || (name.equals("__linux__") && "Linux".equals(System.getProperty("os.name")));
    }

    private boolean isAssumed(String name) {
        return !builtIn.isEmpty() && isImplied(name);
    }

    boolean isDefined(String name) {
        return macros.isDefined(name) || builtIn.containsKey(name) || isAssumed(name);
    }

    boolean holds(List<Token> line) {
        List<Token> resolved = new ArrayList<>();
        boolean asked = false;
        for (Token token : line) {
            if (token.is("defined")) {
                asked = true;
            } else if (asked && token.isIdentifier()) {
                resolved.addAll(Lexer.tokens(isDefined(token.text()) ? "1" : "0"));
                asked = false;
            } else {
                resolved.add(token);
            }
        }
        tokens = macros.expandAll(resolved);
        at = 0;
        return choice(0) != 0;
    }

    private long choice(int depth) {
        long value = binary(0, depth);
        if (depth > MAX_DEPTH || !accept("?")) {
            return value;
        }
        long yes = choice(depth + 1);
        accept(":");
        long no = choice(depth + 1);
        return value != 0 ? yes : no;
    }

    private long binary(int level, int depth) {
        if (level == PRECEDENCE.size()) {
            return operand(depth);
        }
        long value = binary(level + 1, depth);
        while (at < tokens.size()
                && PRECEDENCE.get(level).contains(tokens.get(at).text())) {
            value = apply(value, tokens.get(at++).text(), binary(level + 1, depth));
        }
        return value;
    }

    private long operand(int depth) {
        if (at == tokens.size() || depth > MAX_DEPTH) {
            return 0;
        }
        Token token = tokens.get(at++);
        return switch (token.text()) {
            case "!" -> bit(operand(depth + 1) == 0);
            case "-" -> -operand(depth + 1);
            case "+" -> operand(depth + 1);
            case "~" -> ~operand(depth + 1);
            case "(" -> {
                long value = choice(depth + 1);
                accept(")");
                yield value;
            }
            default -> token.isIdentifier() ? name(token.text()) : number(token.text());
        };
    }

    private long name(String name) {
        if (accept("(")) {
            while (at < tokens.size() && !accept(")")) {
                at++;
            }
        }
        return builtIn.getOrDefault(name, bit(isAssumed(name)));
    }

    private static long number(String text) {
        int end = text.length();
        while (end > 0 && "uUlL".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        try {
            return Long.decode(text.substring(0, end).replace("'", ""));
        } catch (NumberFormatException e) {
            return 1;
        }
    }

    private boolean accept(String text) {
        boolean found = at < tokens.size() && tokens.get(at).is(text);
        at += found ? 1 : 0;
        return found;
    }

    private static long apply(long a, String operator, long b) {
        return switch (operator) {
            case "||" -> bit(a != 0 || b != 0);
            case "&&" -> bit(a != 0 && b != 0);
            case "|" -> a | b;
            case "^" -> a ^ b;
            case "&" -> a & b;
            case "==" -> bit(a == b);
            case "!=" -> bit(a != b);
            case "<" -> bit(a < b);
            case ">" -> bit(a > b);
            case "<=" -> bit(a <= b);
            case ">=" -> bit(a >= b);
            case "<<" -> a << b;
            case ">>" -> a >> b;
            case "+" -> a + b;
            case "-" -> a - b;
            case "*" -> a * b;
            case "/" -> b == 0 ? 0 : a / b;
            default -> b == 0 ? 0 : a % b;
        };
    }

    private static long bit(boolean value) {
        return value ? 1 : 0;
    }
}
