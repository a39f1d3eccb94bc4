package org.gleba.interop.gpu;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * The OpenGL buffers through which ordinary ones reach OpenGL. Each remembers whose copy it holds, so that a mesh that
 * stays the same is copied once. The context's lock guards them.
 */
final class Scratches {
    private static final int MOST = 256;
    private static final long SMALLEST = 4096;

    /** Together they may keep this fraction of the device. */
    private static final int MEMORY_DIVISOR = 16;

    private final Graphics graphics;

    /** The one that was used longest ago comes first. */
    private final List<Scratch> all = new ArrayList<>();

    private long bytes;

    static final class Scratch {
        private final Buffer memory;
        private Buffer view;
        private int users;
        private @Nullable Original original;

        private Scratch(Buffer memory) {
            this.memory = memory;
            view = memory;
        }

        Buffer view() {
            return view;
        }

        void release() {
            users--;
        }

        private boolean isFree() {
            return users == 0 && (original == null || !original.isCurrent());
        }
    }

    /** A view as it was when it was copied. */
    private static final class Original {
        private final WeakReference<Allocation> allocation;
        private final long version;
        private final long offset;
        private final DType dtype;
        private final long[] shape;
        private final long[] strides;

        Original(Buffer buffer) {
            allocation = new WeakReference<>(buffer.allocation);
            version = buffer.allocation.version();
            offset = buffer.offset;
            dtype = buffer.dtype();
            shape = buffer.shape;
            strides = buffer.strides;
        }

        boolean isCurrent() {
            Allocation source = allocation.get();
            return source != null && !source.isClosed() && version >= 0 && source.version() == version;
        }

        boolean is(Buffer buffer) {
            return allocation.refersTo(buffer.allocation)
                    && offset == buffer.offset
                    && dtype.equals(buffer.dtype())
                    && Arrays.equals(shape, buffer.shape)
                    && Arrays.equals(strides, buffer.strides)
                    && isCurrent();
        }
    }

    Scratches(Graphics graphics) {
        this.graphics = graphics;
    }

    /** One with the buffer's elements in C order. The caller releases it. */
    Scratch holding(Buffer buffer, boolean written, Stream stream) {
        for (int i = all.size() - 1; i >= 0 && !written; i--) {
            Original original = all.get(i).original;
            if (original != null && original.is(buffer)) {
                return use(all.remove(i));
            }
        }
        Scratch scratch = blank(buffer.dtype(), buffer.shape);
        try {
            Copies.copy(scratch.view, buffer, stream);
        } catch (RuntimeException failure) {
            scratch.release();
            throw failure;
        }
        scratch.original = written ? null : new Original(buffer);
        return scratch;
    }

    /** One whose contents are unknown. The caller releases it. */
    Scratch blank(DType dtype, long[] shape) {
        long wanted = Shapes.checkedSize(shape) * dtype.size();
        Scratch scratch = use(find(wanted));
        Allocation allocation = scratch.memory.allocation;
        scratch.original = null;
        scratch.view = allocation.view(dtype, shape);
        allocation.suspects = 0;
        if (Objects.requireNonNull(allocation.block).twin instanceof CopiedTwin copied) {
            copied.extent = wanted;
            copied.discard();
        }
        return scratch;
    }

    private Scratch use(Scratch scratch) {
        scratch.users++;
        all.add(scratch);
        return scratch;
    }

    private Scratch find(long wanted) {
        for (int i = all.size() - 1; i >= 0; i--) {
            long size = all.get(i).memory.bytes();
            if (size >= wanted
                    && size <= 2 * Math.max(wanted, SMALLEST)
                    && all.get(i).isFree()) {
                return all.remove(i);
            }
        }
        // A little room to grow spares a new buffer for each of a rising series of sizes.
        long step = Math.max(SMALLEST, Long.highestOneBit(wanted) / 8);
        long size = (wanted + step - 1) & -step;
        shrinkTo(MOST - 1, graphics.context().device().info().memory() / MEMORY_DIVISOR - size);
        Scratch made = new Scratch(graphics.objects.allocate(Scalar.U8, new long[] {size}, true));
        bytes += size;
        graphics.context().pool.recount(-size);
        return made;
    }

    /** Frees those that no work is using just now. */
    void trim() {
        shrinkTo(0, 0);
    }

    private void shrinkTo(int count, long limit) {
        for (Iterator<Scratch> each = all.iterator(); each.hasNext() && (all.size() > count || bytes > limit); ) {
            Scratch scratch = each.next();
            if (scratch.users == 0) {
                each.remove();
                bytes -= scratch.memory.bytes();
                graphics.context().pool.recount(scratch.memory.bytes());
                scratch.memory.close();
            }
        }
    }
}
