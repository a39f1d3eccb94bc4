package org.gleba.interop.gl;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.gleba.interop.backend.Box;
import org.gleba.interop.backend.DriverMemory;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.GlObjects;

/** Boxes, a row at a time; and registered memory, which is a copy that is brought up to date at each hand-over. */
final class GlMemory implements DriverMemory {
    /** On a GPU each row costs about as much as a launch, but a few cost less than compiling a kernel. */
    private static final int MOST_ROWS_ON_A_GPU = 16;

    private final GlSession session;
    private final GlBuffers buffers;
    private final boolean gpu;
    private final Map<Long, MemorySegment> registered = new HashMap<>();

    GlMemory(GlSession session, GlBuffers buffers, boolean gpu) {
        this.session = session;
        this.buffers = buffers;
        this.gpu = gpu;
    }

    private boolean suits(Box box) {
        return gpu ? box.suitsBus() && box.rows() * box.slices() <= MOST_ROWS_ON_A_GPU : box.suitsOneCore();
    }

    @Override
    public boolean suitsCopy(Box box, Box.Place into, Box.Place from, boolean overBus) {
        return suits(box);
    }

    @Override
    public void copy(long stream, Box box, Box.Place into, Box.Place from) {
        session.post(GlBuffers.COPY, () -> {
            for (long slice = 0; slice < box.slices(); slice++) {
                for (long row = 0; row < box.rows(); row++) {
                    long start = from.offsetOf(slice, row);
                    buffers.copy(into.memory(), into.offsetOf(slice, row), from.memory(), start, box.width());
                }
            }
        });
    }

    @Override
    public boolean suitsFill(Box box, Box.Place place) {
        return suits(box);
    }

    @Override
    public void fill(long stream, Box box, Box.Place place, int pattern, int width) {
        session.post("fill memory", () -> {
            for (long slice = 0; slice < box.slices(); slice++) {
                for (long row = 0; row < box.rows(); row++) {
                    buffers.fill(place.memory(), place.offsetOf(slice, row), box.width(), pattern, width);
                }
            }
        });
    }

    @Override
    public long register(long address, long bytes) {
        long buffer = buffers.allocate(bytes, true);
        registered.put(buffer, MemorySegment.ofAddress(address).reinterpret(bytes));
        handToDevice(buffer, address);
        return buffer;
    }

    @Override
    public void handToHost(long memory, long bytes) {
        long address = Objects.requireNonNull(registered.get(memory)).address();
        session.run(GlBuffers.COPY, () -> GlObjects.glGetNamedBufferSubData((int) memory, 0, bytes, address));
    }

    @Override
    public void handToDevice(long memory, long address) {
        long bytes = Objects.requireNonNull(registered.get(memory)).byteSize();
        session.run(GlBuffers.COPY, () -> GlObjects.glNamedBufferSubData((int) memory, 0, bytes, address));
    }

    @Override
    public void unregister(long memory, long address) {
        registered.remove(memory);
        buffers.free(memory);
    }
}
