package org.gleba.interop.gpu;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Function;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.FourierLibrary;
import org.gleba.interop.backend.FourierLibrary.Layout;
import org.gleba.interop.backend.FourierLibrary.Plan;
import org.gleba.interop.backend.MatrixLibrary;
import org.gleba.interop.backend.MatrixLibrary.Matrices;
import org.gleba.interop.backend.MatrixLibrary.Product;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;
import org.jspecify.annotations.Nullable;

/**
 * Runs a vendor library's routines in a context, ordered and counted like launches. Each gives false where there is
 * no library that can do the work, which is then left to the caller. No buffer is empty, and a result overlaps no
 * operand.
 */
public final class VendorCalls {
    private static final int MAX_PLANS = 16;

    private final DeviceContext context;
    /** The one that was used longest ago comes first. */
    private final SequencedMap<Layout, Plan> plans = new LinkedHashMap<>();
    /** How many steps of graphs run each plan. These do not count towards the limit. */
    private final Map<Plan, Integer> recordedPlans = new HashMap<>();

    /** A product, of which the library says only when it is asked to run it whether it can. */
    private static final class Multiplication implements Command {
        private final MatrixLibrary library;
        private final Product product;
        private final long work;
        private boolean refused;
        private boolean recorded;

        Multiplication(MatrixLibrary library, Product product, long work) {
            this.library = library;
            this.product = product;
            this.work = work;
        }

        @Override
        public void issue(Queue queue) {
            refused = !library.multiply(queue.handle, product, work);
            if (refused && recorded) {
                throw new GlebaError(
                        ErrorKind.DEVICE,
                        "this device's matrix library cannot multiply " + product.type() + " in a graph",
                        "convert the operands with .astype(f32)");
            }
        }

        @Override
        public void retain() {
            recorded = true;
        }
    }

    /** A run of a plan, which stays while a graph has it. */
    private record Transform(VendorCalls owner, Plan plan, Command run) implements Command {
        @Override
        public void issue(Queue queue) {
            run.issue(queue);
        }

        @Override
        public void retain() {
            owner.recordedPlans.merge(plan, 1, Integer::sum);
        }

        @Override
        public void release() {
            owner.recordedPlans.computeIfPresent(plan, (_, steps) -> steps == 1 ? null : steps - 1);
        }
    }

    VendorCalls(DeviceContext context) {
        this.context = context;
    }

    /**
     * {@code into[i] = left[i] @ right[i]} for batches of one dtype, with three axes each. An operand may have one
     * matrix, which then serves for all. It is copied only if neither its rows nor its columns are contiguous.
     */
    public static boolean multiply(Buffer into, Buffer left, Buffer right, Stream stream) {
        DeviceContext context = into.context();
        if (!(into.dtype() instanceof Scalar type && type.isFloat())
                || !hasLines(into, 1, 2)
                || Math.max(into.extent(0), Math.max(into.extent(1), left.extent(2))) > Integer.MAX_VALUE) {
            return false;
        }
        MatrixLibrary library = locked(context, DriverContext::matrixLibrary);
        if (library == null) {
            return false;
        }
        try (Buffer leftCopy = copyIfScattered(left, stream);
                Buffer rightCopy = copyIfScattered(right, stream);
                Buffer work =
                        Buffer.allocateResult(new Buffer[] {left, right}, context, Scalar.U8, library.workBytes())) {
            Buffer a = leftCopy == null ? left : leftCopy;
            Buffer b = rightCopy == null ? right : rightCopy;
            context.enter();
            try {
                Product product = new Product(
                        type,
                        (int) into.extent(0),
                        (int) into.extent(1),
                        (int) into.extent(2),
                        (int) a.extent(2),
                        matrices(a),
                        matrices(b),
                        matrices(into));
                Multiplication call = new Multiplication(library, product, work.address());
                describe("matmul", stream, List.of(a, b), into, work).submit(stream, call);
                if (call.refused) {
                    context.stats.launches--;
                }
                return !call.refused;
            } finally {
                context.exit();
            }
        }
    }

    /** Unscaled Fourier transforms along one axis of a contiguous matrix of pairs of floats, into another like it. */
    public static boolean transform(Buffer into, Buffer from, int axis, boolean inverse, Stream stream) {
        long length = from.extent(axis);
        long count = from.extent(1 - axis);
        Scalar part = ((VectorType) from.dtype()).element();
        Layout layout = axis == 1 || count == 1
                ? new Layout(part, length, 1, length, count)
                : new Layout(part, length, count, 1, count);
        DeviceContext context = into.context();
        // One hold on the lock throughout, or another thread could drop the plan before it has run.
        context.enter();
        try {
            Plan plan = context.vendorCalls.plan(layout);
            if (plan == null) {
                return false;
            }
            try (Buffer work =
                    Buffer.allocateResult(new Buffer[] {from}, context, Scalar.U8, Math.max(plan.workBytes(), 1))) {
                long target = into.openBlock().handle;
                long source = from.openBlock().handle;
                long scratch = work.address();
                Command run =
                        queue -> plan.run(queue.handle, target, into.offset, source, from.offset, scratch, inverse);
                describe(inverse ? "ifft" : "fft", stream, List.of(from), into, work)
                        .submit(stream, new Transform(context.vendorCalls, plan, run));
            }
            return true;
        } finally {
            context.exit();
        }
    }

    public static boolean hasTransforms(DeviceContext context) {
        return locked(context, DriverContext::fourierLibrary) != null;
    }

    private static <T> @Nullable T locked(DeviceContext context, Function<DriverContext, @Nullable T> library) {
        context.enter();
        try {
            return library.apply(context.driver);
        } finally {
            context.exit();
        }
    }

    private @Nullable Plan plan(Layout layout) {
        Plan plan = plans.remove(layout);
        if (plan == null) {
            FourierLibrary library = context.driver.fourierLibrary();
            if (library == null) {
                return null;
            }
            for (Iterator<Plan> each = plans.values().iterator(); plans.size() - recordedPlans.size() >= MAX_PLANS; ) {
                Plan old = each.next();
                if (!recordedPlans.containsKey(old)) {
                    context.timeline.finish();
                    each.remove();
                    old.close();
                }
            }
            plan = library.plan(layout);
        }
        if (plan != null) {
            plans.put(layout, plan);
        }
        return plan;
    }

    /** Starts an operation that reads the operands, and writes the result and its scratch memory. */
    private static Operation describe(String name, Stream stream, List<Buffer> operands, Buffer result, Buffer work) {
        DeviceContext context = result.context();
        stream.requireUsableIn(context);
        for (Buffer operand : operands) {
            operand.requireUsableIn(context);
        }
        Operation operation = context.operation(Operation.Kind.LIBRARY, name);
        operands.forEach(operation::reads);
        return operation.writes(result).mayWrite(work.allocation);
    }

    /** No queued work uses a plan any more. */
    void close() {
        for (Plan plan : plans.values()) {
            plan.close();
        }
        plans.clear();
    }

    private static @Nullable Buffer copyIfScattered(Buffer batch, Stream stream) {
        return hasLines(batch, 1, 2) || hasLines(batch, 2, 1) ? null : Copies.convert(batch, batch.dtype(), stream);
    }

    /** Whether each matrix is made of contiguous lines on the axis {@code along}, in rising order and apart. */
    private static boolean hasLines(Buffer batch, int across, int along) {
        long pitch = pitch(batch, across, along);
        return (batch.extent(along) == 1 || batch.stride(along) == 1)
                && pitch >= batch.extent(along)
                && pitch <= Integer.MAX_VALUE
                && batchStride(batch) >= 0;
    }

    private static long pitch(Buffer batch, int across, int along) {
        return batch.extent(across) == 1 ? batch.extent(along) : batch.stride(across);
    }

    private static long batchStride(Buffer batch) {
        return batch.extent(0) == 1 ? 0 : batch.stride(0);
    }

    private static Matrices matrices(Buffer batch) {
        boolean byRows = hasLines(batch, 1, 2);
        long pitch = byRows ? pitch(batch, 1, 2) : pitch(batch, 2, 1);
        return new Matrices(batch.openBlock().handle, batch.offset, !byRows, (int) pitch, batchStride(batch));
    }
}
