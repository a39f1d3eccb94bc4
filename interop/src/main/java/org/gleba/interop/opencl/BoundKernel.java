package org.gleba.interop.opencl;

import static org.gleba.interop.opencl.OpenClStatus.check;

import java.lang.foreign.Arena;
import java.util.List;
import org.gleba.interop.foreign.ForeignType;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.loader.Slots;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.jspecify.annotations.Nullable;

/** A foreign {@code cl_kernel} and the arguments that it has, so that a launch sets only those that differ. */
final class BoundKernel {
    static final String ACTION = "launch a kernel";

    private static final int AXES = 3;
    private static final int GLOBAL = 0;
    private static final int LOCAL = AXES;
    private static final int ORIGIN = 2 * AXES;
    private static final int VALUE = 3 * AXES;

    private final OpenClContext context;
    private final long kernel;
    private final ForeignType[] types;
    /** Where each parameter's words start, and where the last one's end. */
    private final int[] starts;
    /** An image or a sampler may have the handle of one that is gone, so those are always set. */
    private final boolean[] always;

    private final long[] current;
    private final Slots slots;
    /** The context's count of freed buffers when {@link #current} was set; negative if it was not. */
    private long frees = -1;

    private @Nullable Geometry geometry;

    BoundKernel(OpenClContext context, long kernel, List<ForeignType> types) {
        this.context = context;
        this.kernel = kernel;
        this.types = types.toArray(new ForeignType[0]);
        starts = new int[types.size() + 1];
        always = new boolean[types.size()];
        for (int i = 0; i < types.size(); i++) {
            starts[i + 1] = starts[i] + types.get(i).words();
            always[i] = types.get(i) instanceof ForeignType.Image || types.get(i) instanceof ForeignType.Sampler;
        }
        current = new long[starts[types.size()]];
        slots = new Slots(Arena.ofAuto(), VALUE + current.length);
    }

    /** Gives the driver's status. Every pointer's offset is aligned. */
    @SuppressWarnings("ReferenceEquality") // The same geometry is the same object.
    int enqueue(long @Nullable [] origin, long stream, Geometry size, int axes, long[] words) {
        context.subBuffers().trim();
        long freesNow = context.frees();
        boolean setAll = frees != freesNow;
        frees = -1;
        for (int i = 0; i < types.length; i++) {
            boolean changed = setAll || always[i];
            for (int word = starts[i]; word < starts[i + 1]; word++) {
                changed |= current[word] != words[word];
                current[word] = words[word];
            }
            if (changed) {
                check(set(i, starts[i]), ACTION);
            }
        }
        frees = freesNow;
        if (size != geometry) {
            for (int axis = 0; axis < AXES; axis++) {
                slots.set(GLOBAL + axis, (long) size.grid(axis) * size.block(axis));
                slots.set(LOCAL + axis, size.block(axis));
            }
            geometry = size;
        }
        for (int axis = 0; origin != null && axis < AXES; axis++) {
            slots.set(ORIGIN + axis, origin[axis]);
        }
        long offsets = origin == null ? 0 : slots.address(ORIGIN);
        int used = Math.max(axes, slots.get(GLOBAL + 2) > 1 ? 3 : slots.get(GLOBAL + 1) > 1 ? 2 : 1);
        return OpenCl.clEnqueueNDRangeKernel(
                stream, kernel, used, offsets, slots.address(GLOBAL), slots.address(LOCAL), 0, 0, 0);
    }

    private int set(int index, int first) {
        ForeignType type = types[index];
        if (type instanceof ForeignType.Value value) {
            for (int word = first; word < starts[index + 1]; word++) {
                slots.set(VALUE + word - first, current[word]);
            }
            return OpenCl.clSetKernelArg(kernel, index, value.layout().size(), slots.address(VALUE));
        }
        if (type instanceof ForeignType.Local) {
            // OpenCL refuses a size of zero.
            return OpenCl.clSetKernelArg(kernel, index, Math.max(1, current[first]), 0);
        }
        long handle = current[first];
        // A constant buffer's limit applies to the whole of what is passed, so it gets no more than its own bytes.
        // NVIDIA's driver is only given those that fit whole.
        if (type instanceof ForeignType.Pointer pointer
                && (current[first + 1] != 0
                        || (pointer.constant() && !context.device().isNvidia()))) {
            long bytes = current[first + 2];
            handle = bytes == 0 ? 0 : context.subBuffers().of(handle, current[first + 1], bytes);
        } else if (type instanceof ForeignType.Pointer pointer && pointer.constant() && current[first + 2] == 0) {
            handle = 0;
        }
        return OpenCl.clSetKernelArg(kernel, index, Long.BYTES, slots.set(VALUE, handle));
    }

    void close() {
        OpenCl.clReleaseKernel(kernel);
    }
}
