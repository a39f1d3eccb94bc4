package org.gleba.language.builtins;

import org.gleba.interop.ir.Scalar;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.Leased;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Operators;
import org.gleba.language.values.VectorValue;

/** The geometry of vectors. */
final class VectorFunctions {
    private VectorFunctions() {}

    static Builtin make(String name) {
        return switch (name) {
            case "dot" ->
                new Builtin(
                                name,
                                "a, b",
                                "The dot product of two vectors, or of two buffers with one axis; a @ b if they have more.",
                                a -> a.get(0) instanceof Leased
                                        ? Operators.binary(BinaryOperator.MATMUL, a.get(0), a.get(1))
                                        : dot(vector(a, 0), vector(a, 1)))
                        .promising(Conduct.READS);
            case "cross" ->
                new Builtin(name, "a, b", "The cross product of two vectors of three lanes.", VectorFunctions::cross);
            case "length" -> new Builtin(name, "v", "The Euclidean length of a vector.", a -> length(vector(a, 0)));
            default ->
                new Builtin(
                        name,
                        "v",
                        "The vector divided by its length.",
                        a -> Operators.binary(BinaryOperator.DIVIDE, vector(a, 0), length(vector(a, 0))));
        };
    }

    private static VectorValue vector(Arguments arguments, int i) {
        return arguments.as(i, VectorValue.class, "a vector");
    }

    private static VectorValue product(VectorValue a, VectorValue b) {
        return (VectorValue) Operators.binary(BinaryOperator.MULTIPLY, a, b);
    }

    private static Object dot(VectorValue a, VectorValue b) {
        VectorValue products = product(a, b);
        Object sum = products.lane(0);
        for (int i = 1; i < products.length(); i++) {
            sum = Operators.binary(BinaryOperator.ADD, sum, products.lane(i));
        }
        return sum instanceof Double real ? rounded(real, products) : sum;
    }

    private static double length(VectorValue vector) {
        double squares = 0;
        for (int i = 0; i < vector.length(); i++) {
            squares += Math.pow(Numbers.toDouble(vector.lane(i)), 2);
        }
        return rounded(Math.sqrt(squares), vector);
    }

    private static double rounded(double value, VectorValue like) {
        Scalar type = like.type().element().isFloat() ? like.type().element() : Scalar.F32;
        return type.decode(type.encode(value));
    }

    private static Object cross(Arguments arguments) {
        return Operators.binary(
                BinaryOperator.SUBTRACT,
                product(rotated(arguments, 0, 1), rotated(arguments, 1, 2)),
                product(rotated(arguments, 0, 2), rotated(arguments, 1, 1)));
    }

    private static VectorValue rotated(Arguments arguments, int i, int by) {
        VectorValue vector = vector(arguments, i);
        if (vector.length() != 3) {
            throw arguments.wrongType(i, "a vector of three lanes");
        }
        return VectorValue.construct(
                vector.type(), vector.lane(by), vector.lane((by + 1) % 3), vector.lane((by + 2) % 3));
    }
}
