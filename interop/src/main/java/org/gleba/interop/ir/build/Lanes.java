package org.gleba.interop.ir.build;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;

/** Extends operations on scalars to vectors, lane by lane. */
final class Lanes {
    private Lanes() {}

    /** Applies {@code operation}, which users know as {@code name}. A scalar goes with every lane of a vector. */
    static Value map(Builder builder, String name, List<Value> operands, Function<List<Value>, Value> operation) {
        int lanes = count(name, operands);
        if (lanes == 0) {
            Value result = operation.apply(operands);
            return result instanceof Value.Typed typed ? compact(builder, typed) : result;
        }
        List<List<Value>> spread = new ArrayList<>();
        for (Value operand : operands) {
            spread.add(spread(builder, operand, lanes));
        }
        List<Expr> results = new ArrayList<>();
        for (int lane = 0; lane < lanes; lane++) {
            List<Value> scalars = new ArrayList<>();
            for (List<Value> operand : spread) {
                scalars.add(operand.get(lane));
            }
            results.add(Conversions.settle(operation.apply(scalars)).expr());
        }
        return compact(
                builder, new Value.Typed(new VectorType(results.getFirst().type(), lanes), results));
    }

    /** The lanes that the vectors among the operands have, or 0 if all are scalars. */
    static int count(String name, List<Value> operands) {
        VectorType found = null;
        for (Value operand : operands) {
            if (operand.type() instanceof StructType struct) {
                throw new GlebaError(ErrorKind.TYPE, name + " cannot take the struct " + struct, "use its fields");
            } else if (operand.type() instanceof VectorType vector) {
                if (found != null && found.lanes() != vector.lanes()) {
                    throw new GlebaError(ErrorKind.TYPE, name + " cannot combine " + found + " with " + vector);
                }
                found = vector;
            }
        }
        return found == null ? 0 : found.lanes();
    }

    /** A vector's lanes, or a scalar that many times. */
    static List<Value> spread(Builder builder, Value value, int lanes) {
        if (!(value instanceof Value.Typed typed)) {
            return Collections.nCopies(lanes, value);
        } else if (typed.type() instanceof Scalar) {
            return Collections.nCopies(lanes, lanes == 1 ? typed : typed.shared(builder));
        }
        List<Value> scalars = new ArrayList<>();
        for (Expr leaf : typed.leaves()) {
            scalars.add(Value.of(leaf));
        }
        return scalars;
    }

    static Value.Typed compact(Builder builder, Value.Typed value) {
        List<Expr> leaves = new ArrayList<>();
        for (Expr leaf : value.leaves()) {
            leaves.add(builder.compact(leaf));
        }
        return new Value.Typed(value.type(), leaves);
    }
}
