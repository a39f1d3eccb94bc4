package org.gleba.language.arrays;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.gpu.Views;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;
import org.gleba.interop.ir.template.Reducer;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.Lease;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Signature;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** {@code sum} and its like, on buffers. */
final class Reducing {
    static final String OPTIONS = "axis = nil, keepdims = false";

    private static final List<String> PARAMETERS = List.of("x", "axis", "keepdims");
    private static final boolean[] REQUIRED = {true, false, false};

    private Reducing() {}

    static @Nullable Reducer named(String name) {
        return switch (name) {
            case "sum" -> Reducer.SUM;
            case "prod" -> Reducer.PROD;
            case "min" -> Reducer.MIN;
            case "max" -> Reducer.MAX;
            case "mean" -> Reducer.MEAN;
            case "argmin" -> Reducer.ARGMIN;
            case "argmax" -> Reducer.ARGMAX;
            case "any" -> Reducer.ANY;
            case "all" -> Reducer.ALL;
            default -> null;
        };
    }

    static String doc(Reducer reducer) {
        String result = switch (reducer) {
            case SUM -> "The sum of the elements";
            case PROD -> "The product of the elements";
            case MIN -> "The least element";
            case MAX -> "The greatest element";
            case MEAN -> "The mean of the elements";
            case ARGMIN -> "The position of the first least element";
            case ARGMAX -> "The position of the first greatest element";
            case ANY -> "Whether some element is true";
            case ALL -> "Whether every element is true";
        };
        return result + ", over all axes or over an axis or a list of them.";
    }

    private static String nameOf(Reducer reducer) {
        return reducer.name().toLowerCase(Locale.ROOT);
    }

    /** Null unless the first argument is a buffer, and the options are a buffer's. */
    static @Nullable Object function(FusionSite site, Reducer reducer, Object[] arguments, String[] names) {
        if (!(arguments[0] instanceof Operand first)) {
            return null;
        } else if (arguments.length == 1 && names.length == 0) {
            return reduce(site, reducer, first, Nil.VALUE, Nil.VALUE);
        } else if (Arrays.asList(names).contains("key")) {
            return null;
        }
        Signature signature = new Signature(nameOf(reducer), "x, " + OPTIONS, PARAMETERS, REQUIRED);
        Object[] ordered = ArrayCalls.inOrder(signature, arguments, names);
        return ordered[0] instanceof Operand source ? reduce(site, reducer, source, ordered[1], ordered[2]) : null;
    }

    static ArrayValue reduce(FusionSite site, Reducer reducer, Operand source, Object axis, Object keepdims) {
        long[] shape = source.shape();
        BitSet axes = axes(axis, shape);
        if (keepdims != Nil.VALUE && !(keepdims instanceof Boolean)) {
            throw Errors.type("keepdims: takes a bool, not " + Values.describe(keepdims));
        } else if (source.dtype() instanceof StructType struct) {
            throw new GlebaError(
                    ErrorKind.TYPE, nameOf(reducer) + " cannot take the struct " + struct, "pick a field with map");
        }
        // Waiting as an operation of its own, the source is released with it however it came.
        Deferred elements = source instanceof Deferred deferred && deferred.isWaiting()
                ? deferred
                : site.apply(new Operation.Construct(source.dtype()), source);
        ArrayValue result = source.dtype() instanceof VectorType vector
                ? byLanes(site, reducer, elements, vector, axes)
                : elements.reduce(reducer, axes);
        if (!keepdims.equals(true)) {
            return result;
        }
        long[] kept = shape.clone();
        for (int reduced = axes.nextSetBit(0); reduced >= 0; reduced = axes.nextSetBit(reduced + 1)) {
            kept[reduced] = 1;
        }
        return result.wrap(Objects.requireNonNull(Views.reshape(result.buffer(), kept)));
    }

    /** Reduces each lane on its own, and puts the results together again. */
    private static ArrayValue byLanes(
            FusionSite site, Reducer reducer, Deferred elements, VectorType type, BitSet axes) {
        ArrayValue vectors = (ArrayValue) Deferred.settle(elements);
        Object[] lanes = new Object[type.lanes()];
        for (int lane = 0; lane < lanes.length; lane++) {
            lanes[lane] = site.apply(new Operation.Lane(lane), vectors).reduce(reducer, axes);
            Lease.hold(lanes[lane]);
        }
        DType joined = Casts.withElement(type, (Scalar) ((ArrayValue) lanes[0]).dtype());
        ArrayValue result = site.apply(new Operation.Construct(joined), lanes).computed();
        Lease.dropAll(lanes);
        Lease.drop(vectors);
        return result;
    }

    private static BitSet axes(Object axis, long[] shape) {
        BitSet axes = new BitSet();
        if (axis == Nil.VALUE) {
            axes.set(0, shape.length);
            return axes;
        }
        for (Object item : Foreign.plain(axis) instanceof ListValue list ? list.toArray() : new Object[] {axis}) {
            if (!Numbers.isInt(item)) {
                throw Errors.type("axis: takes an int or a list of ints, not " + Values.describe(item));
            } else if (!(item instanceof Long number) || number < -shape.length || number >= shape.length) {
                throw Errors.value(
                        "a buffer of shape " + Shapes.describe(shape) + " has no axis " + Printer.brief(item));
            } else if (axes.get(Math.floorMod(number, shape.length))) {
                throw Errors.value("axis " + number + " is named twice");
            } else {
                axes.set(Math.floorMod(number, shape.length));
            }
        }
        return axes;
    }
}
