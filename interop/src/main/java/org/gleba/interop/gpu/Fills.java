package org.gleba.interop.gpu;

import static org.gleba.interop.ir.build.Exprs.cast;

import java.util.List;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.template.ElementFunction;
import org.jspecify.annotations.Nullable;

/** Fills buffers with one value, or with evenly spaced ones. */
public final class Fills {
    private static final Buffer[] NO_INPUTS = {};

    private Fills() {}

    private record Constant(DType type) implements ElementFunction {
        @Override
        public String name() {
            return "fill";
        }

        @Override
        public List<Scalar> valueTypes() {
            return type.leaves().stream().map(DType.Leaf::type).toList();
        }

        @Override
        public List<Expr> apply(Builder builder, Inputs inputs) {
            return inputs.values();
        }
    }

    /** {@code start + index * step}, worked out in the type {@code exact}. */
    private record Sequence(Scalar type, Scalar exact) implements ElementFunction {
        @Override
        public String name() {
            return "sequence";
        }

        @Override
        public List<Scalar> valueTypes() {
            return List.of(exact, exact);
        }

        @Override
        public List<Expr> apply(Builder builder, Inputs inputs) {
            Expr travel = Exprs.apply(
                    Op.MUL, cast(exact, inputs.index()), inputs.values().get(1));
            return List.of(cast(type, Exprs.apply(Op.ADD, inputs.values().get(0), travel)));
        }
    }

    /** {@code leaves} holds the bits of each of the element's leaves. */
    public static void constant(Buffer target, long[] leaves, Stream stream) {
        target.requireOpen();
        if (!repeat(target, leaves, stream)) {
            Buffer raw = Copies.asBits(target);
            List<DType.Leaf> types = raw.dtype().leaves();
            long[] bits = new long[leaves.length];
            for (int i = 0; i < bits.length; i++) {
                bits[i] = types.get(i).type().wrap(leaves[i]);
            }
            Elementwise.run(new Constant(raw.dtype()), raw, NO_INPUTS, bits, stream);
        }
    }

    /** The target holds scalars. */
    public static void sequence(Buffer target, long start, long step, Stream stream) {
        Sequence function = new Sequence((Scalar) target.dtype(), Scalar.I64);
        Elementwise.run(function, target, NO_INPUTS, new long[] {start, step}, stream);
    }

    public static void sequence(Buffer target, double start, double step, Stream stream) {
        Scalar exact = target.context().target().f64() ? Scalar.F64 : Scalar.F32;
        long[] values = {exact.encode(start), exact.encode(step)};
        Elementwise.run(new Sequence((Scalar) target.dtype(), exact), target, NO_INPUTS, values, stream);
    }

    /** Has the driver fill it, if the value and the layout suit it. */
    private static boolean repeat(Buffer target, long[] leaves, Stream stream) {
        if (target.size() == 0) {
            return true;
        }
        boolean dense = target.isContiguous();
        int pattern = (int) leaves[0];
        DeviceContext context = target.context();
        context.enter();
        try {
            Boxes boxes = dense ? null : Boxes.of(target);
            int width = patternWidth(target, boxes, leaves);
            // NVIDIA's OpenCL fills the wrong bytes from 2 GiB into a buffer on.
            if (width == 0 || (dense ? target.offset + target.bytes() > Integer.MAX_VALUE : boxes == null)) {
                return false;
            }
            if (boxes != null && !context.driver.memory().suitsFill(boxes.box(), boxes.into())) {
                return false;
            }
            stream.requireUsableIn(context);
            long into = target.openBlock().handle;
            DriverContext driver = context.driver;
            Command fill = boxes == null
                    ? queue -> driver.fill(queue.handle, into, target.offset, target.bytes(), pattern, width)
                    : queue -> driver.memory().fill(queue.handle, boxes.box(), boxes.into(), pattern, width);
            context.operation(Operation.Kind.FILL, "fill").writes(target).submit(stream, fill);
            return true;
        } finally {
            context.exit();
        }
    }

    /** The bytes of the pattern that gives the value when repeated, or 0 if a driver takes none that does. */
    private static int patternWidth(Buffer target, @Nullable Boxes boxes, long[] leaves) {
        boolean zero = true;
        for (long bits : leaves) {
            zero &= bits == 0;
        }
        if (zero) {
            long sizes = boxes == null
                    ? target.bytes()
                    : boxes.box().width() | boxes.into().rowPitch();
            return (target.offset | sizes) % Integer.BYTES == 0 ? Integer.BYTES : 1;
        }
        int size = target.dtype().size();
        return leaves.length == 1 && size <= Integer.BYTES ? size : 0;
    }
}
