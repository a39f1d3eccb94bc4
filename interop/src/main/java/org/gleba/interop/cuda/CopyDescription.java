package org.gleba.interop.cuda;

import java.lang.foreign.Arena;
import org.gleba.interop.backend.Box;
import org.gleba.interop.cuda.bindings.CudaMemory;
import org.gleba.interop.loader.Slots;

/**
 * A {@code CUDA_MEMCPY3D} or a {@code CUDA_MEMCPY3D_PEER} between linear memory. They differ only in that the second
 * has a context where the first has a zero. Every field takes one word: the source's, the target's, then the extents.
 */
final class CopyDescription {
    private static final int SIDE = 11;
    private static final int MEMORY_TYPE = 4;
    private static final int DEVICE_ADDRESS = 6;
    private static final int CONTEXT = 8;
    private static final int PITCH = 9;
    private static final int HEIGHT = 10;

    private final Slots words = new Slots(Arena.ofAuto(), 2 * SIDE + 3);

    /** Gives the struct's address, which is good until the next call. The contexts are 0 unless it is for peers. */
    long of(Box box, Box.Place into, long intoContext, Box.Place from, long fromContext) {
        side(0, from, fromContext);
        side(SIDE, into, intoContext);
        words.set(2 * SIDE, box.width());
        words.set(2 * SIDE + 1, box.rows());
        words.set(2 * SIDE + 2, box.slices());
        return words.address(0);
    }

    private void side(int first, Box.Place place, long context) {
        words.set(
                first + MEMORY_TYPE, context == 0 ? CudaMemory.CU_MEMORYTYPE_UNIFIED : CudaMemory.CU_MEMORYTYPE_DEVICE);
        words.set(first + DEVICE_ADDRESS, place.memory() + place.offset());
        words.set(first + CONTEXT, context);
        words.set(first + PITCH, place.rowPitch());
        words.set(first + HEIGHT, place.slicePitch() / place.rowPitch());
    }
}
