package org.gleba.interop.cuda;

import static org.gleba.interop.cuda.CudaStatus.check;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.gleba.interop.backend.Box;
import org.gleba.interop.backend.DriverPeers;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.cuda.bindings.CudaMemory;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.loader.Slots;

/** Copies between CUDA contexts, and memory and events that other processes open. */
final class CudaPeers implements DriverPeers {
    private final CudaContext context;
    private final long handle;
    private final CopyDescription description = new CopyDescription();
    private final Slots out = new Slots(Arena.ofAuto(), 3);
    private final MemorySegment key = Arena.ofAuto().allocate(CudaMemory.CU_IPC_HANDLE_SIZE, Long.BYTES);

    CudaPeers(CudaContext context, long handle) {
        this.context = context;
        this.handle = handle;
    }

    /** Whether kernels on the first GPU can reach the second's memory. */
    static boolean canAccess(CudaDevice device, CudaDevice other) {
        try (Arena arena = Arena.ofConfined()) {
            Slots answer = new Slots(arena, 1);
            int status = CudaMemory.cuDeviceCanAccessPeer(answer.address(0), device.handle(), other.handle());
            check(status, "ask whether two devices are peers");
            return answer.getInt(0) != 0;
        }
    }

    @Override
    public long identity() {
        return handle;
    }

    @Override
    public boolean setAccess(DriverPeers other, boolean enabled) {
        CudaPeers peer = (CudaPeers) other;
        if (!canAccess(context.device(), peer.context.device())) {
            return false;
        }
        context.enter();
        int status = enabled
                ? CudaMemory.cuCtxEnablePeerAccess(peer.handle, 0)
                : CudaMemory.cuCtxDisablePeerAccess(peer.handle);
        return switch (status) {
            case Cuda.CUDA_SUCCESS, CudaMemory.CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED -> enabled;
            case CudaMemory.CUDA_ERROR_PEER_ACCESS_NOT_ENABLED, CudaMemory.CUDA_ERROR_TOO_MANY_PEERS -> false;
            default -> throw CudaStatus.error(status, "change peer access");
        };
    }

    @Override
    public boolean suitsCopy(Box box, Box.Place into, Box.Place from) {
        return context.memory().suitsCopy(box, into, from, true);
    }

    @Override
    public void copy(long stream, Box box, Box.Place into, DriverPeers source, Box.Place from) {
        context.enter();
        long peer = source.identity();
        int status = box.bytes() == box.width()
                ? CudaMemory.cuMemcpyPeerAsync(
                        into.memory() + into.offset(), handle, from.memory() + from.offset(), peer, box.width(), stream)
                : CudaMemory.cuMemcpy3DPeerAsync(description.of(box, into, handle, from, peer), stream);
        check(status, "copy memory between contexts");
    }

    @Override
    public byte[] exportMemory(long memory) {
        context.enter();
        check(CudaMemory.cuIpcGetMemHandle(key.address(), memory), "share the buffer");
        return key.toArray(ValueLayout.JAVA_BYTE);
    }

    @Override
    public Opened openMemory(byte[] exported) {
        context.enter();
        int flags = CudaMemory.CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS;
        checkOpening(CudaMemory.cuIpcOpenMemHandle_v2(out.address(0), keyOf(exported), flags), "buffer");
        long memory = out.get(0);
        int status = CudaMemory.cuMemGetAddressRange_v2(out.address(1), out.address(2), memory);
        if (status != Cuda.CUDA_SUCCESS) {
            closeMemory(memory);
            checkOpening(status, "buffer");
        }
        return new Opened(memory, out.get(1) + out.get(2) - memory);
    }

    @Override
    public void closeMemory(long memory) {
        context.enter();
        CudaMemory.cuIpcCloseMemHandle(memory);
    }

    /** Only an event that was made for it can be shared, so one is recorded on a stream that waits for the given one. */
    @Override
    public Exported exportEvent(long event) {
        String action = "share the event";
        context.enter();
        check(
                Cuda.cuEventCreate(out.address(0), CudaMemory.CU_EVENT_INTERPROCESS | Cuda.CU_EVENT_DISABLE_TIMING),
                action);
        long shared = out.get(0);
        long stream = 0;
        try {
            stream = context.createStream();
            context.streamWait(stream, event);
            check(Cuda.cuEventRecord(shared, stream), action);
            check(CudaMemory.cuIpcGetEventHandle(key.address(), shared), action);
            return new Exported(shared, key.toArray(ValueLayout.JAVA_BYTE));
        } catch (GlebaError failure) {
            context.destroyEvent(shared);
            throw failure;
        } finally {
            if (stream != 0) {
                // CUDA lets a destroyed stream finish its work.
                context.destroyStream(stream);
            }
        }
    }

    @Override
    public long openEvent(byte[] exported) {
        context.enter();
        checkOpening(CudaMemory.cuIpcOpenEventHandle(out.address(0), keyOf(exported)), "event");
        return out.get(0);
    }

    private MemorySegment keyOf(byte[] exported) {
        return key.copyFrom(MemorySegment.ofArray(Arrays.copyOf(exported, CudaMemory.CU_IPC_HANDLE_SIZE)));
    }

    private static void checkOpening(int status, String what) {
        if (status != Cuda.CUDA_SUCCESS) {
            GlebaError error = CudaStatus.error(status, "open the shared " + what);
            throw error.hint() != null
                    ? error
                    : new GlebaError(
                            error.kind(),
                            error.getMessage(),
                            "the process that shared it must still be running, on this machine, and on this GPU or a peer");
        }
    }
}
