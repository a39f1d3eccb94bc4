package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.gleba.interop.backend.DriverPeers;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/**
 * The buffers and events that a context has in common with other processes. It cannot tell when they have done with
 * what it shared, so that stays until the context is trimmed or closed.
 */
public final class Sharing {
    private final DeviceContext context;
    /** The driver's key for each block that is shared and not yet closed here. */
    private final Map<Block, byte[]> exported = new HashMap<>();

    private final Map<Long, Import> imported = new HashMap<>();
    private final List<Long> retiredEvents = new ArrayList<>();

    /** Process ids repeat, also at one time in containers. */
    private static final class ThisProcess {
        static final long MARK = ThreadLocalRandom.current().nextLong();

        private ThisProcess() {}
    }

    /** All openings of one allocation have one block, so that they are ordered with each other. */
    private static final class Import {
        final Block block;
        int openings;

        Import(Block block) {
            this.block = block;
        }
    }

    Sharing(DeviceContext context) {
        this.context = context;
    }

    /** Waits for the work on the buffer so far, and gives the text by which another process opens it. */
    public static String share(Buffer buffer) {
        DeviceContext context = buffer.context();
        buffer.requireOpen();
        context.enter();
        try {
            DriverPeers driver = context.sharing.driver();
            requireShareable(buffer);
            Transfers.settle(buffer);
            Block block = buffer.openBlock();
            context.timeline.finish(block);
            byte[] key = context.sharing.exported.computeIfAbsent(block, _ -> driver.exportMemory(block.handle));
            block.shared = true;
            SharedHandle.View view = new SharedHandle.View(buffer.dtype(), buffer.shape, buffer.strides, buffer.offset);
            return new SharedHandle(ThisProcess.MARK, key, view).encode();
        } finally {
            context.exit();
        }
    }

    private static void requireShareable(Buffer buffer) {
        if (buffer.size() == 0) {
            throw new GlebaError(ErrorKind.VALUE, "an empty buffer has no memory to share");
        }
        if (buffer.memoryKind() != MemoryKind.DEVICE || !buffer.allocation.isPooled()) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "only device memory that this context allocated can be shared",
                    "share a .copy() of the buffer");
        }
    }

    /** The caller holds the lock. */
    Exported export(Marker marker) {
        DriverPeers.Exported shared = driver().exportEvent(marker.event());
        return new Exported(shared.event(), new SharedHandle(ThisProcess.MARK, shared.key(), null).encode());
    }

    record Exported(long event, String text) {}

    /** The exported event was closed here. */
    void retire(long event) {
        retiredEvents.add(event);
    }

    /** Gives a {@link Buffer} or an {@link Event}. */
    public static AutoCloseable open(DeviceContext context, String text) {
        SharedHandle handle = SharedHandle.decode(text);
        context.enter();
        try {
            DriverPeers driver = context.sharing.driver();
            if (handle.process() == ThisProcess.MARK) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "a handle cannot be opened in the process that shared it",
                        "use the buffer or the event itself");
            }
            context.reclaimer.drain();
            SharedHandle.View view = handle.view();
            return view == null
                    ? new Event(context, new Marker(context.driver, driver.openEvent(handle.key())), 0)
                    : context.sharing.openBuffer(handle.key(), view);
        } finally {
            context.exit();
        }
    }

    private Buffer openBuffer(byte[] key, SharedHandle.View view) {
        long[] span = view.span();
        DriverPeers.Opened opened = driver().openMemory(key);
        if (span[1] > opened.bytes()) {
            driver().closeMemory(opened.memory());
            throw SharedHandle.damaged();
        }
        Import entry = imported.computeIfAbsent(
                opened.memory(), memory -> new Import(new Block(memory, opened.bytes(), MemoryKind.DEVICE)));
        entry.block.shared = true;
        entry.openings++;
        Allocation allocation = new Allocation(context, entry.block, span[0], span[1] - span[0], () -> close(entry));
        return new Buffer(allocation, view.dtype(), view.shape(), view.strides(), view.offset(), true);
    }

    private void close(Import entry) {
        if (--entry.openings == 0) {
            imported.remove(entry.block.handle);
            context.timeline.finish(entry.block);
        }
        driver().closeMemory(entry.block.handle);
    }

    /** The queue now waits for another process, which may be using any shared block. Other queues must follow it. */
    void awaitedOtherProcess(Queue queue) {
        for (Block block : exported.keySet()) {
            context.timeline.write(queue, block);
        }
        for (Import entry : imported.values()) {
            context.timeline.write(queue, entry.block);
        }
    }

    /** Frees what was shared and has been closed here. */
    void trim() {
        for (Block block : context.pool.freeRetired()) {
            exported.remove(block);
        }
        for (long event : retiredEvents) {
            context.driver.destroyEvent(event);
        }
        retiredEvents.clear();
    }

    private DriverPeers driver() {
        DriverPeers driver = context.driver.peers();
        if (driver == null || !context.device().sharesBetweenProcesses()) {
            throw new GlebaError(
                    ErrorKind.DEVICE,
                    context.device().id() + " cannot share buffers or events between processes",
                    "that needs a CUDA device; .supports(\"ipc\") tells");
        }
        return driver;
    }
}
