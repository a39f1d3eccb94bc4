package org.gleba.interop.cuda;

import static org.gleba.interop.cuda.CudaStatus.check;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.gleba.interop.backend.CallersContext;
import org.gleba.interop.backend.ContextFacts;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverGraph;
import org.gleba.interop.backend.DriverGraphics;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.backend.DriverMemory;
import org.gleba.interop.backend.DriverModule;
import org.gleba.interop.backend.DriverNeighbours;
import org.gleba.interop.backend.DriverPeers;
import org.gleba.interop.backend.DriverTextures;
import org.gleba.interop.backend.FourierLibrary;
import org.gleba.interop.backend.MatrixLibrary;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.cublas.CublasProducts;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.cufft.CufftPlans;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.loader.Drivers;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/**
 * A CUDA context. A release ignores its status: it fails only after a kernel has spoilt the context, which whoever
 * waits for that kernel is told, and cleaning up must still run to its end.
 */
final class CudaContext implements DriverContext {
    /** Each thread has its own, as waits run beside other calls. */
    private static final ThreadLocal<@Nullable Slots> CURRENT = new ThreadLocal<>();

    private final CudaDevice device;
    private final boolean primary;
    private final long handle;
    private final CudaModules modules;
    private final Slots out = new Slots(Arena.ofAuto(), 2);
    /** Page-locked memory's host address, by its device address. */
    private final Map<Long, Long> hostAddresses = new HashMap<>();

    private @Nullable CudaBoxes boxes;
    private @Nullable CudaPeers peers;
    private @Nullable CudaNeighbours neighbours;
    private @Nullable CudaSharing sharing;
    private boolean cublasTried;
    private @Nullable CublasProducts cublas;

    CudaContext(CudaDevice device, boolean primary) {
        this.device = device;
        this.primary = primary;
        modules = new CudaModules(device);
        if (primary) {
            check(Cuda.cuDevicePrimaryCtxRetain(out.address(0), device.handle()), "open the device");
        } else {
            check(Cuda.cuCtxCreate_v2(out.address(0), 0, device.handle()), "make a context");
            // Creation pushes the context on this thread's stack, where it would outlive its own end.
            check(Cuda.cuCtxPopCurrent_v2(out.address(1)), "make a context");
        }
        handle = out.get(0);
    }

    CudaDevice device() {
        return device;
    }

    CudaModules modules() {
        return modules;
    }

    /** Makes the context current. The driver is asked each time, since any library on this thread may change that. */
    void enter() {
        if (Cuda.cuCtxGetCurrent(out.address(0)) != Cuda.CUDA_SUCCESS || out.get(0) != handle) {
            makeCurrent();
        }
    }

    private void makeCurrent() {
        if (CallersContext.isKept()) {
            noteWayBack();
        }
        check(Cuda.cuCtxSetCurrent(handle), "use the context");
    }

    /** A thread with no context gets the first device's primary one from any library, so it may keep that. */
    private void noteWayBack() {
        Slots current = CURRENT.get();
        if (current == null) {
            current = new Slots(Arena.ofAuto(), 1);
            CURRENT.set(current);
        }
        long found = Cuda.cuCtxGetCurrent(current.address(0)) == Cuda.CUDA_SUCCESS ? current.get(0) : handle;
        if (found != handle && (found != 0 || !primary || device.handle() != 0)) {
            CallersContext.leaving(() -> Cuda.cuCtxSetCurrent(found));
        }
    }

    @Override
    public long allocate(long bytes, MemoryKind kind) {
        enter();
        if (kind == MemoryKind.PINNED || kind == MemoryKind.MAPPED) {
            return allocateMapped(bytes);
        }
        int status = kind == MemoryKind.DEVICE ? Cuda.cuMemAlloc_v2(out.address(0), bytes) : allocateManaged(bytes);
        checkAllocation(status, bytes);
        return out.get(0);
    }

    /** The driver promises managed memory of any size, and the process is killed when it is touched. */
    private int allocateManaged(long bytes) {
        check(Cuda.cuMemGetInfo_v2(out.address(0), out.address(1)), "read the device's free memory");
        return bytes > out.get(0)
                ? Cuda.CUDA_ERROR_OUT_OF_MEMORY
                : Cuda.cuMemAllocManaged(out.address(0), bytes, Cuda.CU_MEM_ATTACH_GLOBAL);
    }

    private long allocateMapped(long bytes) {
        long host = allocateHost(bytes, Cuda.CU_MEMHOSTALLOC_PORTABLE | Cuda.CU_MEMHOSTALLOC_DEVICEMAP);
        int status = Cuda.cuMemHostGetDevicePointer_v2(out.address(0), host, 0);
        if (status != Cuda.CUDA_SUCCESS) {
            Cuda.cuMemFreeHost(host);
            throw CudaStatus.error(status, "map host memory for the device");
        }
        hostAddresses.put(out.get(0), host);
        return out.get(0);
    }

    private long allocateHost(long bytes, int flags) {
        checkAllocation(Cuda.cuMemHostAlloc(out.address(0), bytes, flags), bytes);
        return out.get(0);
    }

    private static void checkAllocation(int status, long bytes) {
        if (status != Cuda.CUDA_SUCCESS) {
            throw CudaStatus.error(status, "allocate " + bytes + " bytes");
        }
    }

    @Override
    public void free(long memory, MemoryKind kind) {
        enter();
        Long host = hostAddresses.remove(memory);
        if (host == null) {
            Cuda.cuMemFree_v2(memory);
        } else {
            Cuda.cuMemFreeHost(host);
        }
    }

    @Override
    public ContextFacts facts() {
        return new CudaContextFacts(this, handle);
    }

    @Override
    public boolean handlesAreAddresses() {
        return true;
    }

    @Override
    public MemorySegment allocateStaging(long bytes) {
        enter();
        return MemorySegment.ofAddress(allocateHost(bytes, Cuda.CU_MEMHOSTALLOC_PORTABLE))
                .reinterpret(bytes);
    }

    @Override
    public void freeStaging(MemorySegment staging) {
        enter();
        Cuda.cuMemFreeHost(staging.address());
    }

    @Override
    public void upload(long stream, long memory, long offset, MemorySegment from) {
        copy(stream, memory, offset, from.address(), 0, from.byteSize());
    }

    @Override
    public void download(long stream, long memory, long offset, MemorySegment into) {
        copy(stream, into.address(), 0, memory, offset, into.byteSize());
    }

    /** Host and device share one address space, so the driver can tell the direction. */
    @Override
    public void copy(long stream, long into, long intoOffset, long from, long fromOffset, long bytes) {
        enter();
        check(Cuda.cuMemcpyAsync(into + intoOffset, from + fromOffset, bytes, stream), "copy memory");
    }

    @Override
    public void fill(long stream, long memory, long offset, long bytes, int pattern, int width) {
        enter();
        int status = switch (width) {
            case 1 -> Cuda.cuMemsetD8Async(memory + offset, (byte) pattern, bytes, stream);
            case 2 -> Cuda.cuMemsetD16Async(memory + offset, (short) pattern, bytes / 2, stream);
            default -> Cuda.cuMemsetD32Async(memory + offset, pattern, bytes / 4, stream);
        };
        check(status, "fill memory");
    }

    @Override
    public DriverMemory memory() {
        if (boxes == null) {
            boxes = new CudaBoxes(this);
        }
        return boxes;
    }

    @Override
    public synchronized DriverPeers peers() {
        if (peers == null) {
            peers = new CudaPeers(this, handle);
        }
        return peers;
    }

    @Override
    public DriverNeighbours neighbours() {
        if (neighbours == null) {
            neighbours = new CudaNeighbours(this);
        }
        return neighbours;
    }

    @Override
    public long createStream() {
        enter();
        check(Cuda.cuStreamCreate(out.address(0), Cuda.CU_STREAM_NON_BLOCKING), "make a stream");
        return out.get(0);
    }

    @Override
    public void destroyStream(long stream) {
        enter();
        Cuda.cuStreamDestroy_v2(stream);
    }

    @Override
    public long record(long stream, boolean timed) {
        enter();
        int flags = timed ? Cuda.CU_EVENT_DEFAULT : Cuda.CU_EVENT_DISABLE_TIMING;
        check(Cuda.cuEventCreate(out.address(0), flags), "make an event");
        long event = out.get(0);
        int status = Cuda.cuEventRecord(event, stream);
        if (status != Cuda.CUDA_SUCCESS) {
            Cuda.cuEventDestroy_v2(event);
            throw CudaStatus.error(status, "record an event");
        }
        return event;
    }

    @Override
    public void streamWait(long stream, long event) {
        enter();
        check(Cuda.cuStreamWaitEvent(stream, event, 0), "make a stream wait");
    }

    @Override
    public boolean hasHappened(long event) {
        enter();
        int status = Cuda.cuEventQuery(event);
        if (status == Cuda.CUDA_ERROR_NOT_READY) {
            return false;
        }
        check(status, "finish the device's work");
        return true;
    }

    @Override
    public boolean wouldBlock(long event) {
        makeCurrent();
        return Cuda.cuEventQuery(event) == Cuda.CUDA_ERROR_NOT_READY;
    }

    @Override
    public void awaitEvent(long event) {
        // This may run beside other calls, so it keeps away from their slots.
        makeCurrent();
        check(Cuda.cuEventSynchronize(event), "finish the device's work");
    }

    @Override
    public double elapsed(long start, long end) {
        enter();
        check(Cuda.cuEventElapsedTime(out.address(0), start, end), "time two events");
        return Float.intBitsToFloat(out.getInt(0)) / 1e3;
    }

    @Override
    public void destroyEvent(long event) {
        enter();
        Cuda.cuEventDestroy_v2(event);
    }

    @Override
    public DriverKernel load(Kernel kernel, @Nullable Path cacheFolder) {
        enter();
        return new CudaKernel(this, kernel, cacheFolder);
    }

    @Override
    public @Nullable DriverModule loadModule(ModuleSource source, @Nullable Path cacheFolder) {
        return CudaModule.load(this, source, cacheFolder);
    }

    @Override
    public @Nullable MatrixLibrary matrixLibrary() {
        if (!cublasTried) {
            cublasTried = true;
            cublas = CublasProducts.open(this::enter);
        }
        return cublas;
    }

    @Override
    public DriverTextures textures() {
        return new CudaTextures(this);
    }

    @Override
    public @Nullable FourierLibrary fourierLibrary() {
        return CufftPlans.open(this::enter);
    }

    @Override
    public @Nullable DriverGraphics graphics() {
        if (sharing == null && Drivers.CUDA.has("cuGraphicsMapResources")) {
            sharing = new CudaSharing(this);
        }
        return sharing;
    }

    /** Drivers have all that this needs from CUDA 11.4 on. */
    @Override
    public DriverGraph.@Nullable Builder graphs() {
        return Drivers.CUDA.has("cuGraphInstantiateWithFlags") ? nodes -> CudaGraph.build(this, nodes) : null;
    }

    @Override
    public void close() {
        if (cublas != null) {
            cublas.close();
        }
        if (neighbours != null) {
            neighbours.close();
        }
        if (primary) {
            Cuda.cuDevicePrimaryCtxRelease_v2(device.handle());
        } else {
            Cuda.cuCtxDestroy_v2(handle);
        }
    }
}
