package org.gleba.language.builtins;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Lanes;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.VectorValue;
import org.jspecify.annotations.Nullable;

/** The forms that math functions take. Each works on numbers, and lane by lane on vectors. */
final class MathShapes {
    private MathShapes() {}

    static boolean isMachineNumber(Object value) {
        return value instanceof Double || value instanceof Long;
    }

    static double real(Object machineNumber) {
        return machineNumber instanceof Long integer ? (double) integer : (double) (Double) machineNumber;
    }

    /** Applies an operation to the first {@code count} arguments. If {@code real}, integer vectors give floats. */
    static Object apply(Arguments arguments, int count, boolean real, Lanes.Operation operation) {
        Object[] operands = new Object[count];
        boolean vectors = false;
        for (int i = 0; i < count; i++) {
            Object operand = arguments.get(i) instanceof VectorValue vector ? vector : Numbers.read(arguments.get(i));
            if (operand == null) {
                throw arguments.wrongType(i, "a number");
            }
            operands[i] = operand;
            vectors |= operand instanceof VectorValue;
        }
        return vectors ? Lanes.map(operands, real, operation) : operation.apply(operands);
    }

    /** For a function that the compiler knows, or that is a few instructions. */
    static Builtin inlined(String name, String doc, DoubleUnaryOperator function) {
        return new Builtin(
                name,
                "x",
                doc,
                a -> apply(a, 1, true, x -> function.applyAsDouble(Numbers.toDouble(x[0]))),
                (self, x) -> isMachineNumber(x[0]) ? (Object) function.applyAsDouble(real(x[0])) : null);
    }

    static Builtin called(String name, String doc, DoubleUnaryOperator function) {
        return inlined(name, doc, x -> call(function, x));
    }

    static Builtin binary(String name, String parameters, String doc, DoubleBinaryOperator function) {
        return new Builtin(
                name,
                parameters,
                doc,
                a -> apply(a, 2, true, x -> function.applyAsDouble(Numbers.toDouble(x[0]), Numbers.toDouble(x[1]))),
                (self, x) -> isMachineNumber(x[0]) && isMachineNumber(x[1])
                        ? (Object) call(function, real(x[0]), real(x[1]))
                        : null);
    }

    /** Gives an int, as Python does, unless the number is not finite. */
    static Builtin rounding(String name, String doc, DoubleUnaryOperator function) {
        return new Builtin(
                name,
                "x",
                doc,
                a -> apply(a, 1, false, x -> round(x[0], function)),
                (self, x) -> quickRound(x[0], function));
    }

    static Object round(Object number, DoubleUnaryOperator function) {
        return number instanceof Double real && Double.isFinite(real)
                ? Numbers.truncate(function.applyAsDouble(real))
                : number;
    }

    static @Nullable Object quickRound(Object value, DoubleUnaryOperator function) {
        return value instanceof Double real && Math.abs(real) < 0x1p63
                ? (Object) (long) function.applyAsDouble(real)
                : null;
    }

    static Builtin test(String name, String doc, DoublePredicate test) {
        return new Builtin(
                name,
                "x",
                doc,
                a -> apply(a, 1, false, x -> test.test(x[0] instanceof Double real ? real : 0)),
                (self, x) -> x[0] instanceof Double real ? (Object) test.test(real) : null);
    }

    @TruffleBoundary(allowInlining = true)
    private static double call(DoubleUnaryOperator function, double x) {
        return function.applyAsDouble(x);
    }

    @TruffleBoundary(allowInlining = true)
    private static double call(DoubleBinaryOperator function, double x, double y) {
        return function.applyAsDouble(x, y);
    }
}
