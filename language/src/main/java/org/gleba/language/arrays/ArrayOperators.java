package org.gleba.language.arrays;

import java.util.Arrays;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.ir.build.Operator;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.UnaryOperator;
import org.gleba.language.values.Errors;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.RangeValue;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** The operators on whole buffers. */
public final class ArrayOperators {
    private ArrayOperators() {}

    /** Null if the operator does not work element by element. */
    public static @Nullable Operator elementwise(BinaryOperator operator) {
        return Operator.withSymbol(operator.symbol());
    }

    /** One side is an {@link Operand}. Null if the operator or the other side is not for buffers. */
    public static @Nullable Deferred binary(FusionSite site, @Nullable Operator operator, Object left, Object right) {
        if (operator == null) {
            return null;
        } else if (HostOperands.accepts(left) && HostOperands.accepts(right)) {
            return site.apply(new Operation.Binary(operator), left, right);
        }
        Object other = left instanceof Operand ? right : left;
        if (other instanceof ListValue || other instanceof RangeValue) {
            throw notOnDevice("'" + operator.symbol() + "'", other);
        }
        return null;
    }

    public static Deferred unary(FusionSite site, UnaryOperator operator, Operand operand) {
        return site.apply(new Operation.Unary(operator), operand);
    }

    /** {@code target op= value}; false where {@link #binary} is null. */
    public static boolean update(FusionSite site, @Nullable Operator operator, ArrayValue target, Object value) {
        Deferred result = binary(site, operator, target, value);
        if (result == null) {
            return false;
        }
        Casts.requireSameKind(result.dtype(), target.dtype());
        if (!Arrays.equals(result.shape(), target.shape())) {
            throw Errors.value("a result of shape " + Shapes.describe(result.shape())
                    + " does not fit in place in a buffer of shape " + Shapes.describe(target.shape()));
        }
        result.storeIn(target.buffer(), target.stream());
        return true;
    }

    static GlebaError notOnDevice(String operation, Object value) {
        return new GlebaError(
                ErrorKind.TYPE,
                operation + " cannot combine a buffer with " + Values.describe(value),
                value instanceof ListValue || value instanceof RangeValue
                        ? "put it on the device with buffer(...), or read the buffer with .to_list()"
                        : null);
    }
}
