package org.gleba.stdlib.library;

import java.util.Arrays;
import java.util.List;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Copies;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.gpu.Views;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;
import org.gleba.interop.ir.build.Promotion;
import org.gleba.language.device.BufferValue;
import org.gleba.language.device.Extents;
import org.gleba.language.device.Session;
import org.gleba.language.device.Subscripts;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Slice;
import org.jspecify.annotations.Nullable;

/** What library code needs to know about buffers and dtypes. Every buffer given back is new, so {@code use} may close it. */
final class BufferHelpers implements BuiltinPart {
    @Override
    public List<String> names() {
        return List.of(
                "contiguous",
                "is_contiguous",
                "strides",
                "overlaps",
                "permute",
                "move_axis",
                "broadcast",
                "broadcast_shapes",
                "kind",
                "promote",
                "cut",
                "copy",
                "view",
                "is_recorded",
                "whole_axis");
    }

    @Override
    public @Nullable Object make(String name) {
        return switch (name) {
            case "contiguous" ->
                new Builtin(name, "b, dtype = nil", "In C order: a view if possible.", BufferHelpers::contiguous);
            case "is_contiguous" ->
                new Builtin(
                        name,
                        "b",
                        "Whether it is in C order.",
                        a -> buffer(a, 0).isContiguous());
            case "strides" -> new Builtin(name, "b", "The strides, in elements.", BufferHelpers::strides);
            case "overlaps" ->
                new Builtin(
                        name,
                        "a, b",
                        "Whether they may share a byte.",
                        a -> buffer(a, 0).overlaps(buffer(a, 1)));
            case "permute" -> new Builtin(name, "b, order", "A view with its axes reordered.", BufferHelpers::permute);
            case "move_axis" ->
                new Builtin(name, "b, from, to", "A view with one axis moved.", BufferHelpers::moveAxis);
            case "broadcast" -> new Builtin(name, "b, shape", "A stretched view.", BufferHelpers::broadcast);
            case "broadcast_shapes" ->
                new Builtin(
                        name,
                        "a, b",
                        "The shape that two shapes stretch to.",
                        a -> Extents.toList(Shapes.broadcast(Extents.of(a, 0), Extents.of(a, 1))));
            case "kind" ->
                new Builtin(name, "dtype", "One of bool, int, uint, float, vector and struct.", a -> kind(a.dtype(0)));
            case "promote" -> new Builtin(name, "a, b", "The dtype that two dtypes meet in.", BufferHelpers::promote);
            case "cut" -> new Builtin(name, "b, axis, start, count", "A view of part of an axis.", BufferHelpers::cut);
            case "copy" -> new Builtin(name, "target, source", "Broadcasts and casts.", BufferHelpers::copy);
            case "view" -> new Builtin(name, "b, subscripts", "b[...], always as a view.", BufferHelpers::view);
            case "is_recorded" ->
                new Builtin(
                        name,
                        "",
                        "Whether work goes into a graph, so that no buffer can be read.",
                        _ -> Session.current().devices().watchers().isRecording());
            case "whole_axis" -> new Slice(Nil.VALUE, Nil.VALUE, Nil.VALUE);
            default -> null;
        };
    }

    static Buffer buffer(Arguments arguments, int position) {
        return arguments.as(position, BufferValue.class, "a buffer").buffer();
    }

    private static BufferValue first(Arguments arguments) {
        return arguments.as(0, BufferValue.class, "a buffer");
    }

    private static Object contiguous(Arguments arguments) {
        BufferValue value = first(arguments);
        Buffer buffer = value.buffer();
        DType dtype = arguments.has(1) ? arguments.dtype(1) : buffer.dtype();
        boolean suits = buffer.isContiguous() && dtype.equals(buffer.dtype());
        return value.wrap(suits ? Views.cut(buffer) : Copies.convert(buffer, dtype, value.stream()));
    }

    private static Object strides(Arguments arguments) {
        Buffer buffer = buffer(arguments, 0);
        long[] strides = new long[buffer.rank()];
        Arrays.setAll(strides, buffer::stride);
        return Extents.toList(strides);
    }

    private static Object permute(Arguments arguments) {
        long[] axes = Extents.of(arguments, 1);
        int[] order = new int[axes.length];
        Arrays.setAll(order, k -> (int) axes[k]);
        return first(arguments).wrap(Views.permute(buffer(arguments, 0), order));
    }

    private static Object moveAxis(Arguments arguments) {
        Buffer buffer = buffer(arguments, 0);
        int from = Math.floorMod(arguments.integer(1), buffer.rank());
        int to = Math.floorMod(arguments.integer(2), buffer.rank());
        int[] order = new int[buffer.rank()];
        for (int axis = 0; axis < order.length; axis++) {
            int amongOthers = axis > to ? axis - 1 : axis;
            order[axis] = axis == to ? from : amongOthers + (amongOthers >= from ? 1 : 0);
        }
        return first(arguments).wrap(Views.permute(buffer, order));
    }

    private static Object broadcast(Arguments arguments) {
        return first(arguments).wrap(Views.cut(Views.broadcast(buffer(arguments, 0), Extents.of(arguments, 1))));
    }

    private static Object cut(Arguments arguments) {
        int axis = (int) arguments.integer(1);
        return first(arguments)
                .wrap(Views.range(buffer(arguments, 0), axis, arguments.integer(2), arguments.integer(3)));
    }

    private static Object view(Arguments arguments) {
        return first(arguments)
                .wrap(Subscripts.view(buffer(arguments, 0), arguments.items(1).toArray()));
    }

    private static Object copy(Arguments arguments) {
        Copies.copy(buffer(arguments, 0), buffer(arguments, 1), first(arguments).stream());
        return Nil.VALUE;
    }

    private static String kind(DType dtype) {
        if (!(dtype instanceof Scalar scalar)) {
            return dtype instanceof VectorType ? "vector" : "struct";
        } else if (scalar.isInteger()) {
            return scalar.isSigned() ? "int" : "uint";
        }
        return scalar.isFloat() ? "float" : "bool";
    }

    private static Object promote(Arguments arguments) {
        DType a = arguments.dtype(0);
        DType b = arguments.dtype(1);
        if (a.equals(b)) {
            return arguments.get(0);
        } else if (a instanceof Scalar x && b instanceof Scalar y) {
            return new DTypeValue(Promotion.of(x, y));
        } else if (a instanceof VectorType x && b instanceof VectorType y && x.lanes() == y.lanes()) {
            return new DTypeValue(new VectorType(Promotion.of(x.element(), y.element()), x.lanes()));
        }
        throw Errors.type("cannot combine " + a + " elements with " + b + " elements");
    }
}
