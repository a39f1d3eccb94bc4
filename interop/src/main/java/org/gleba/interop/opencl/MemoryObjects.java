package org.gleba.interop.opencl;

import static org.gleba.interop.opencl.OpenClStatus.check;

import java.lang.foreign.Arena;
import org.gleba.interop.backend.Box;
import org.gleba.interop.backend.DriverMemory;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.loader.Slots;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.gleba.interop.opencl.bindings.OpenClMemory;

/** Rectangular copies, and buffers over the host's own memory. OpenCL has no rectangular fill. */
final class MemoryObjects implements DriverMemory {
    private static final String HAND_OVER = "pass registered memory between the host and the device";

    private final OpenClContext context;
    private final Buffers buffers;
    private final Slots slots = new Slots(Arena.ofAuto(), 9);

    MemoryObjects(OpenClContext context, Buffers buffers) {
        this.context = context;
        this.buffers = buffers;
    }

    @Override
    public boolean suitsCopy(Box box, Box.Place into, Box.Place from, boolean overBus) {
        boolean quick = context.device().info().target().cpuLike() ? box.suitsOneCore() : box.suitsCopyEngine();
        // Within one buffer the pitches must agree, and drivers differ on what counts as an overlap.
        return quick && into.memory() != from.memory() && liesInGrid(box, into) && liesInGrid(box, from);
    }

    /** An origin counts from the buffer's start, and a driver may refuse a box that wraps round or lies far in. */
    private static boolean liesInGrid(Box box, Box.Place place) {
        long inSlice = box.slices() == 1 ? 0 : place.offset() % place.slicePitch();
        return place.offset() % place.rowPitch() + box.width() <= place.rowPitch()
                && inSlice / place.rowPitch() + box.rows() <= place.slicePitch() / place.rowPitch()
                && place.offsetOf(box.slices(), 0) <= Integer.MAX_VALUE;
    }

    @Override
    public void copy(long stream, Box box, Box.Place into, Box.Place from) {
        boolean flat = box.slices() == 1;
        int status = OpenClMemory.clEnqueueCopyBufferRect(
                stream,
                from.memory(),
                into.memory(),
                origin(0, from, flat),
                origin(3, into, flat),
                triple(6, box.width(), box.rows(), box.slices()),
                from.rowPitch(),
                flat ? 0 : from.slicePitch(),
                into.rowPitch(),
                flat ? 0 : into.slicePitch(),
                0,
                0,
                0);
        OpenClContext.submit(status, stream, "copy memory");
    }

    private long origin(int slot, Box.Place place, boolean flat) {
        long slice = flat ? 0 : place.offset() / place.slicePitch();
        long rest = place.offset() - slice * place.slicePitch();
        return triple(slot, rest % place.rowPitch(), rest / place.rowPitch(), slice);
    }

    private long triple(int slot, long x, long y, long z) {
        slots.set(slot + 1, y);
        slots.set(slot + 2, z);
        return slots.set(slot, x);
    }

    @Override
    public long register(long address, long bytes) {
        return buffers.wrap(address, bytes);
    }

    /** A driver may keep a copy on the device. Mapping brings it back to the same address. */
    @Override
    public void handToHost(long memory, long bytes) {
        int access = OpenCl.CL_MAP_READ | OpenCl.CL_MAP_WRITE;
        OpenCl.clEnqueueMapBuffer(buffers.queue(), memory, OpenCl.CL_TRUE, access, 0, bytes, 0, 0, 0, slots.address(0));
        check(slots.getInt(0), HAND_OVER);
    }

    @Override
    public void handToDevice(long memory, long address) {
        check(OpenCl.clEnqueueUnmapMemObject(buffers.queue(), memory, address, 0, 0, 0), HAND_OVER);
        check(OpenCl.clFinish(buffers.queue()), HAND_OVER);
    }

    @Override
    public void unregister(long memory, long address) {
        handToDevice(memory, address);
        context.free(memory, MemoryKind.MAPPED);
    }
}
