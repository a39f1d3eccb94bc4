package org.gleba.interop.gpu;

import java.lang.foreign.Arena;
import java.util.function.UnaryOperator;
import org.gleba.interop.loader.Drivers;
import org.gleba.interop.nvtx.bindings.Nvtx;
import org.jspecify.annotations.Nullable;

/** Puts each operation's driver call in a named range, which NVIDIA's profilers show. */
public final class NvtxRanges implements Observer {
    /** NVTX has one stack for each thread of the process, on which nested profiles make one range between them. */
    private static final ThreadLocal<@Nullable NvtxRanges> PUSHER = new ThreadLocal<>();

    private final UnaryOperator<String> namer;

    /** {@code namer} is given the name of the operation that its thread is about to queue, and may say more. */
    public NvtxRanges(UnaryOperator<String> namer) {
        this.namer = namer;
    }

    /** Loads the library. */
    public static boolean areAvailable() {
        return Drivers.NVTX.has("nvtxRangePushA") && Drivers.NVTX.has("nvtxRangePop");
    }

    /** NVIDIA's tools show a driver's graph as it really runs. */
    @Override
    public boolean needsSteps() {
        return false;
    }

    @Override
    public void described(Operation operation) {
        if (PUSHER.get() == null) {
            try (Arena arena = Arena.ofConfined()) {
                Nvtx.nvtxRangePushA(
                        arena.allocateFrom(namer.apply(operation.name)).address());
            }
            PUSHER.set(this);
        }
    }

    @Override
    public void failed(Operation operation) {
        ended(operation);
    }

    @Override
    public void ended(Operation operation) {
        if (PUSHER.get() == this) {
            PUSHER.remove();
            Nvtx.nvtxRangePop();
        }
    }
}
