package org.gleba.language.syntax;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How tightly the operators bind: Python's order, with {@code ..} above the comparisons. */
final class Precedence {
    static final int LOWEST = 1;
    static final int NOT = 3;
    static final int COMPARISON = 4;
    static final int RANGE = 5;
    static final int UNARY = 12;

    private static final Map<String, BinaryOperator> OPERATORS = bySymbol();

    private Precedence() {}

    static @Nullable BinaryOperator operator(String symbol) {
        return OPERATORS.get(symbol);
    }

    static int of(BinaryOperator operator) {
        return switch (operator) {
            case OR -> LOWEST;
            case AND -> 2;
            case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, IN, NOT_IN -> COMPARISON;
            case RANGE -> RANGE;
            case BIT_OR -> 6;
            case BIT_XOR -> 7;
            case BIT_AND -> 8;
            case SHIFT_LEFT, SHIFT_RIGHT -> 9;
            case ADD, SUBTRACT -> 10;
            case MULTIPLY, DIVIDE, FLOOR_DIVIDE, MODULO, MATMUL -> 11;
            case POWER -> 13;
        };
    }

    private static Map<String, BinaryOperator> bySymbol() {
        Map<String, BinaryOperator> operators = new HashMap<>();
        for (BinaryOperator operator : BinaryOperator.values()) {
            operators.put(operator.symbol(), operator);
        }
        return Map.copyOf(operators);
    }
}
