package org.gleba.interop.cuda;

import static org.gleba.interop.cuda.CudaStatus.check;

import java.lang.foreign.Arena;
import java.util.LinkedHashMap;
import java.util.Map;
import org.gleba.interop.backend.Box;
import org.gleba.interop.backend.DriverMemory;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.cuda.bindings.CudaMemory;
import org.gleba.interop.loader.Slots;

/** Strided copies and fills, registered host memory, and what the driver knows of a pointer. */
final class CudaBoxes implements DriverMemory {
    /** A fill takes one call for each slice, so many small slices are a kernel's job. */
    private static final int FEW_SLICES = 2;

    private static final long LARGE_SLICE = 16L << 20;
    /** From this many bytes in a row on, a fill of any size keeps up with a kernel. */
    private static final long LONG_ROW = 16L << 10;

    private final CudaContext context;
    private final CopyDescription description = new CopyDescription();
    private final Slots out = new Slots(Arena.ofAuto(), 1);
    private final long maxPitch;

    CudaBoxes(CudaContext context) {
        this.context = context;
        maxPitch = context.device().attribute(CudaMemory.CU_DEVICE_ATTRIBUTE_MAX_PITCH);
    }

    @Override
    public boolean suitsCopy(Box box, Box.Place into, Box.Place from, boolean overBus) {
        return (overBus ? box.suitsBus() : box.suitsCopyEngine()) && isInReach(box, into) && isInReach(box, from);
    }

    private boolean isInReach(Box box, Box.Place place) {
        return (box.slices() == 1 ? place.rowPitch() : place.slicePitch()) <= maxPitch;
    }

    @Override
    public void copy(long stream, Box box, Box.Place into, Box.Place from) {
        context.enter();
        check(CudaMemory.cuMemcpy3DAsync_v2(description.of(box, into, 0, from, 0), stream), "copy memory");
    }

    @Override
    public boolean suitsFill(Box box, Box.Place place) {
        return (box.suitsCopyEngine() || box.width() >= LONG_ROW)
                && isInReach(box, place)
                && (box.slices() <= FEW_SLICES || box.width() * box.rows() >= LARGE_SLICE);
    }

    @Override
    public void fill(long stream, Box box, Box.Place place, int pattern, int width) {
        context.enter();
        long pitch = place.rowPitch();
        long count = box.width() / width;
        for (long slice = 0; slice < box.slices(); slice++) {
            long start = place.memory() + place.offsetOf(slice, 0);
            int status = switch (width) {
                case 1 -> CudaMemory.cuMemsetD2D8Async(start, pitch, (byte) pattern, count, box.rows(), stream);
                case 2 -> CudaMemory.cuMemsetD2D16Async(start, pitch, (short) pattern, count, box.rows(), stream);
                default -> CudaMemory.cuMemsetD2D32Async(start, pitch, pattern, count, box.rows(), stream);
            };
            check(status, "fill memory");
        }
    }

    @Override
    public long register(long address, long bytes) {
        context.enter();
        int flags = CudaMemory.CU_MEMHOSTREGISTER_PORTABLE | CudaMemory.CU_MEMHOSTREGISTER_DEVICEMAP;
        check(CudaMemory.cuMemHostRegister_v2(address, bytes, flags), "register " + bytes + " bytes of host memory");
        int status = Cuda.cuMemHostGetDevicePointer_v2(out.address(0), address, 0);
        if (status != Cuda.CUDA_SUCCESS) {
            CudaMemory.cuMemHostUnregister(address);
            throw CudaStatus.error(status, "map host memory for the device");
        }
        return out.get(0);
    }

    @Override
    public void unregister(long memory, long address) {
        context.enter();
        CudaMemory.cuMemHostUnregister(address);
    }

    @Override
    public Map<String, Object> attributes(long memory, long offset) {
        context.enter();
        long pointer = memory + offset;
        Map<String, Object> attributes = new LinkedHashMap<>();
        boolean onHost =
                attribute(CudaMemory.CU_POINTER_ATTRIBUTE_MEMORY_TYPE, pointer) == CudaMemory.CU_MEMORYTYPE_HOST;
        attributes.put("on_host", onHost);
        attributes.put("range_start", attribute(CudaMemory.CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, pointer));
        attributes.put("range_size", attribute(CudaMemory.CU_POINTER_ATTRIBUTE_RANGE_SIZE, pointer));
        attributes.put("range_id", attribute(CudaMemory.CU_POINTER_ATTRIBUTE_BUFFER_ID, pointer));
        if (onHost || attribute(CudaMemory.CU_POINTER_ATTRIBUTE_IS_MANAGED, pointer) != 0) {
            attributes.put("host_address", attribute(CudaMemory.CU_POINTER_ATTRIBUTE_HOST_POINTER, pointer));
        }
        return attributes;
    }

    private long attribute(int which, long pointer) {
        check(CudaMemory.cuPointerGetAttribute(out.set(0, 0), which, pointer), "read an attribute of the buffer");
        return out.get(0);
    }
}
