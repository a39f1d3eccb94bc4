package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.template.ElementFunction;

/** Copies between buffers of one context. */
public final class Copies {
    private static final long[] NO_VALUES = {};

    private Copies() {}

    private record Convert(DType type) implements ElementFunction {
        @Override
        public String name() {
            return "copy";
        }

        @Override
        public List<Expr> apply(Builder builder, Inputs inputs) {
            List<Expr> source = inputs.elements().getFirst();
            List<Expr> result = new ArrayList<>();
            for (DType.Leaf leaf : type.leaves()) {
                result.add(Exprs.cast(leaf.type(), source.get(result.size())));
            }
            return result;
        }
    }

    /** A new buffer in C order, with the elements cast to {@code dtype}. */
    public static Buffer convert(Buffer source, DType dtype, Stream stream) {
        source.requireOpen();
        requireConvertible(source, dtype);
        Buffer result = Buffer.allocateResult(new Buffer[] {source}, source.context(), dtype, source.shape);
        copy(result, source, stream);
        return result;
    }

    /** Broadcasts the source over the target, and casts it. They may overlap. */
    public static void copy(Buffer target, Buffer source, Stream stream) {
        target.requireOpen();
        source.requireUsableIn(target.context());
        if (!target.dtype().equals(source.dtype())) {
            requireConvertible(source, target.dtype());
            Elementwise.run(new Convert(target.dtype()), target, new Buffer[] {source}, NO_VALUES, stream);
        } else if (!copyBytes(target, source, stream) && !target.coincides(source)) {
            copyByKernel(target, source, stream);
        }
    }

    /** The two have one dtype. */
    static void copyByKernel(Buffer target, Buffer source, Stream stream) {
        Buffer raw = asBits(target);
        Elementwise.run(new Convert(raw.dtype()), raw, new Buffer[] {asBits(source)}, NO_VALUES, stream);
    }

    /** Moving bits needs no float support, and one kernel serves all types of a size. */
    static Buffer asBits(Buffer buffer) {
        buffer.requireOpen();
        return new Buffer(buffer.allocation, buffer.placement.asBits(), false);
    }

    private static void requireConvertible(Buffer source, DType to) {
        DType from = source.dtype();
        boolean possible = from.equals(to)
                || (from instanceof Scalar && to instanceof Scalar)
                || (from instanceof VectorType a && to instanceof VectorType b && a.lanes() == b.lanes());
        if (!possible) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "cannot convert " + from + " elements to " + to,
                    ".view(" + to + ") reads the same bytes as another type");
        }
    }

    /** Has the driver copy them, if their layouts suit it. */
    private static boolean copyBytes(Buffer target, Buffer source, Stream stream) {
        if (!Arrays.equals(target.shape, source.shape) || target.overlaps(source)) {
            return false;
        }
        if (target.size() == 0) {
            return true;
        }
        boolean dense = target.isContiguous() && source.isContiguous();
        DeviceContext context = target.context();
        context.enter();
        try {
            Boxes boxes = dense ? null : Boxes.of(target, source);
            if (!dense && (boxes == null || !suitsDriver(boxes, target, source))) {
                return false;
            }
            stream.requireUsableIn(context);
            long from = source.openBlock().handle;
            long into = target.openBlock().handle;
            DriverContext driver = context.driver;
            Command copy = boxes == null
                    ? queue -> driver.copy(queue.handle, into, target.offset, from, source.offset, target.bytes())
                    : queue -> driver.memory().copy(queue.handle, boxes.box(), boxes.into(), boxes.from());
            context.operation(Operation.Kind.COPY, "copy")
                    .reads(source)
                    .writes(target)
                    .submit(stream, copy);
            return true;
        } finally {
            context.exit();
        }
    }

    private static boolean suitsDriver(Boxes boxes, Buffer target, Buffer source) {
        boolean overBus =
                target.memoryKind().isPageLocked() || source.memoryKind().isPageLocked();
        return target.context().driver.memory().suitsCopy(boxes.box(), boxes.into(), boxes.from(), overBus);
    }
}
