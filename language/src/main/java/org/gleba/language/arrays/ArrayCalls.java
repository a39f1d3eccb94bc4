package org.gleba.language.arrays;

import java.util.Arrays;
import java.util.Objects;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.build.MathCalls;
import org.gleba.interop.ir.build.Operator;
import org.gleba.interop.ir.template.Reducer;
import org.gleba.language.kernel.ElementCall;
import org.gleba.language.runtime.Closure;
import org.gleba.language.values.BoundMethod;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.Errors;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Signature;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** What built-in functions and dtypes do when they are given buffers. */
public final class ArrayCalls {
    /** No float has more decimals, or more digits before its point. */
    private static final int MOST_DIGITS = 308;

    private ArrayCalls() {}

    /** The result, which may be {@link Deferred}; or null if the call is not one on whole buffers. */
    public static @Nullable Object call(FusionSite site, Object callee, Object[] arguments, String[] names) {
        if (callee instanceof Builtin builtin) {
            return function(site, builtin, arguments, names);
        } else if (callee instanceof BoundMethod method && method.self() instanceof Operand self) {
            return ArrayMethods.call(site, self, method.builtin(), arguments, names);
        } else if (callee instanceof DTypeValue dtype && names.length == 0 && !(dtype.type() instanceof StructType)) {
            return elementwise(site, dtype.repr(), new Operation.Construct(dtype.type()), arguments);
        }
        return null;
    }

    /** Whether it is a math function or a reduction, which keep none of the buffers that they are given. */
    public static boolean computes(Builtin builtin) {
        return Reducing.named(builtin.name()) != null || MathCalls.has(builtin.name());
    }

    private static @Nullable Object function(FusionSite site, Builtin builtin, Object[] arguments, String[] names) {
        String name = builtin.name();
        Reducer reducer = Reducing.named(name);
        boolean extreme = reducer == Reducer.MIN || reducer == Reducer.MAX;
        if (extreme && arguments.length - names.length > 1) {
            return names.length == 0 ? extreme(site, name, arguments) : null;
        } else if (reducer != null) {
            return Reducing.function(site, reducer, arguments, names);
        } else if (name.equals("map")) {
            return names.length == 0 ? map(site, arguments) : null;
        } else if (!MathCalls.has(name) || name.equals("int") || name.equals("float")) {
            return null;
        }
        Object[] operands = inOrder(builtin.signature(), arguments, names);
        return switch (name) {
            case "where" -> elementwise(site, name, new Operation.Where(), operands);
            case "pow" -> elementwise(site, name, new Operation.Binary(Operator.POWER), operands);

            case "round" -> round(site, operands[0], operands[1]);
            case "dot" -> dot(site, operands);
            default -> elementwise(site, name, new Operation.Function(name), operands);
        };
    }

    /** One argument for each parameter; nil for one that is absent. */
    static Object[] inOrder(Signature signature, Object[] arguments, String[] names) {
        int[] plan = signature.plan(arguments.length, names);
        Object[] ordered = new Object[plan.length];
        for (int i = 0; i < plan.length; i++) {
            ordered[i] = plan[i] >= 0 ? arguments[plan[i]] : Nil.VALUE;
        }
        return ordered;
    }

    private static @Nullable Operand firstArray(Object[] operands) {
        for (Object operand : operands) {
            if (operand instanceof Operand array) {
                return array;
            }
        }
        return null;
    }

    private static @Nullable Deferred elementwise(
            FusionSite site, String name, Operation operation, Object... operands) {
        if (firstArray(operands) == null) {
            return null;
        }
        for (Object operand : operands) {
            if (!HostOperands.accepts(operand)) {
                throw ArrayOperators.notOnDevice(name, operand);
            }
        }
        return site.apply(operation, operands);
    }

    /** By pairs, so that any number of operands can be split among kernels. */
    private static @Nullable Object extreme(FusionSite site, String name, Object[] operands) {
        int start = Arrays.asList(operands).indexOf(firstArray(operands));
        if (start < 0) {
            return null;
        }
        Operation operation = new Operation.Function(name);
        Object best = operands[start];
        for (int i = 0; i < operands.length; i++) {
            if (i != start) {
                Object[] pair = i < start ? new Object[] {operands[i], best} : new Object[] {best, operands[i]};
                best = Objects.requireNonNull(elementwise(site, name, operation, pair));
            }
        }
        return best;
    }

    private static @Nullable Object map(FusionSite site, Object[] arguments) {
        Object[] operands = Arrays.copyOfRange(arguments, 1, arguments.length);
        if (firstArray(operands) == null || !Values.isCallable(arguments[0])) {
            return null;
        } else if (arguments[0] instanceof Closure closure) {
            closure.code().signature().plan(operands.length, GlebaValue.NO_NAMES);
            ElementCall call = new ElementCall(closure.code().syntax(), closure.scope());
            return elementwise(site, "map", new Operation.Mapped(call), operands);
        }
        if (arguments[0] instanceof Builtin builtin
                && (builtin.name().equals("int") || builtin.name().equals("float"))) {
            return elementwise(site, "map", new Operation.Function(builtin.name()), operands);
        }
        if (call(site, arguments[0], operands, GlebaValue.NO_NAMES) instanceof Deferred result) {
            return result;
        }
        throw new GlebaError(
                ErrorKind.TYPE,
                "a device cannot run " + Printer.brief(arguments[0]) + " on each element",
                "to run it on the host, map over .to_list()");
    }

    /** Scales, rounds and scales back, as NumPy does. */
    private static @Nullable Object round(FusionSite site, Object value, Object digits) {
        Operation nearest = new Operation.Function("round");
        if (!(value instanceof Operand array) || digits == Nil.VALUE) {
            return elementwise(site, "round", nearest, value);
        } else if (!(digits instanceof Long places) || places < -MOST_DIGITS || places > MOST_DIGITS) {
            throw new GlebaError(
                    Numbers.isInt(digits) ? ErrorKind.VALUE : ErrorKind.TYPE,
                    "the argument 'digits' of round must be an int from -" + MOST_DIGITS + " to " + MOST_DIGITS);
        } else if (places >= 0 && !HostOperands.element(array.dtype()).isFloat()) {
            return site.apply(nearest, array);
        } else {
            double scale = Math.pow(10, (double) Math.abs(places));
            Operation up = new Operation.Binary(Operator.MULTIPLY);
            Operation down = new Operation.Binary(Operator.DIVIDE);
            DType dtype = array.dtype();
            Scalar element = HostOperands.element(dtype);
            Scalar wide = element.isHalf() ? Scalar.F32 : element.isFloat() ? element : Scalar.F64;
            Deferred widened = site.apply(new Operation.Construct(Casts.withElement(dtype, wide)), array);
            Deferred whole = site.apply(nearest, site.apply(places < 0 ? down : up, widened, scale));
            return site.apply(new Operation.Construct(dtype), site.apply(places < 0 ? up : down, whole, scale));
        }
    }

    private static @Nullable Object dot(FusionSite site, Object[] operands) {
        if (!(operands[0] instanceof Operand a
                && operands[1] instanceof Operand b
                && a.dtype() instanceof Scalar
                && b.dtype() instanceof Scalar)) {
            return elementwise(site, "dot", new Operation.Function("dot"), operands);
        }
        Operation multiply = new Operation.Binary(Operator.MULTIPLY);
        if (a.shape().length == 0 || b.shape().length == 0) {
            return site.apply(multiply, a, b);
        } else if (a.shape().length > 1 || b.shape().length > 1) {
            return null;
        } else if (!Arrays.equals(a.shape(), b.shape())) {
            throw Errors.value("dot takes buffers of one length, not of the shapes " + Shapes.describe(a.shape())
                    + " and " + Shapes.describe(b.shape()));
        }
        return Reducing.reduce(site, Reducer.SUM, site.apply(multiply, a, b), Nil.VALUE, Nil.VALUE);
    }
}
