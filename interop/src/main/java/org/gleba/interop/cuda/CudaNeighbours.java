package org.gleba.interop.cuda;

import static org.gleba.interop.cuda.CudaStatus.check;

import java.lang.foreign.Arena;
import org.gleba.interop.backend.DriverNeighbours;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.cuda.bindings.CudaFacts;
import org.gleba.interop.cuda.bindings.CudaGraphics;
import org.gleba.interop.cuda.bindings.CudaGraphs;
import org.gleba.interop.cuda.bindings.CudaMemory;
import org.gleba.interop.ir.build.Location;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/** CUDA's primary context, as PyTorch, CuPy and the CUDA runtime share it. */
final class CudaNeighbours implements DriverNeighbours {
    /** {@code CU_STREAM_LEGACY}. */
    private static final long LEGACY_STREAM = 1;

    private final CudaContext context;
    private final Slots out = new Slots(Arena.ofAuto(), 1);
    /** A wait is for what the event stood for at the time, so one serves them all. */
    private long event;

    CudaNeighbours(CudaContext context) {
        this.context = context;
    }

    @Override
    public long commonStream() {
        return LEGACY_STREAM;
    }

    @Override
    public void order(long later, long earlier) {
        if (event == 0) {
            event = context.record(earlier, false);
        } else {
            context.enter();
            check(Cuda.cuEventRecord(event, earlier), "record an event");
        }
        check(Cuda.cuStreamWaitEvent(later, event, 0), "make a stream wait");
    }

    @Override
    public boolean isCapturing(long stream) {
        context.enter();
        out.set(0, 0);
        check(
                CudaGraphs.cuStreamGetCaptureInfo_v2(stream, out.address(0), 0, 0, 0, 0),
                "use the other library's stream");
        return out.getInt(0) != 0;
    }

    @Override
    public void finishAll() {
        context.enter();
        check(CudaGraphics.cuCtxSynchronize(), "finish the device's work");
    }

    @Override
    public @Nullable Location locate(long address) {
        context.enter();
        long type = attribute(CudaMemory.CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address);
        if (type == 0) {
            return null;
        }
        int device = (int) attribute(CudaMemory.CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, address);
        if (attribute(CudaMemory.CU_POINTER_ATTRIBUTE_IS_MANAGED, address) != 0) {
            return new Location(MemoryKind.MANAGED, device, address);
        } else if (type != CudaMemory.CU_MEMORYTYPE_HOST) {
            return new Location(MemoryKind.DEVICE, device, address);
        }
        long mapped = attribute(CudaMemory.CU_POINTER_ATTRIBUTE_DEVICE_POINTER, address);
        return mapped == 0 ? null : new Location(MemoryKind.PINNED, device, mapped);
    }

    /** 0 where the driver has no answer. */
    private long attribute(int which, long address) {
        int status = CudaMemory.cuPointerGetAttribute(out.set(0, 0), which, address);
        if (status != CudaFacts.CUDA_ERROR_INVALID_VALUE) {
            check(status, "look up the array's memory");
        }
        return out.get(0);
    }

    void close() {
        if (event != 0) {
            context.destroyEvent(event);
        }
    }
}
