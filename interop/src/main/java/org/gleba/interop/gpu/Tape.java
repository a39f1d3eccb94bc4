package org.gleba.interop.gpu;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** A graph's work in one context, and all that this work needs kept. The context's lock guards it. */
final class Tape {
    final DeviceContext context;
    final Temporaries temporaries;
    /** Null where a replay has no branches side by side. */
    final @Nullable Branches branches;

    final List<Step> steps = new ArrayList<>();
    /** The memory that outlives the recording. A replay needs all of it open. */
    final Set<Allocation> allocations = new LinkedHashSet<>();

    final Set<ForeignModule> modules = new LinkedHashSet<>();
    final Map<Texture, Freshness.Change> textures = new LinkedHashMap<>();

    /** What was made in the recording, and is a temporary if it has been released by the end. */
    private final Map<Block, Allocation> made = new LinkedHashMap<>();

    private final Set<Temporaries> borrowed = new LinkedHashSet<>();
    private final Reclaimer.Ticket ticket;
    /** Stands for the tape's graph, which keeps it. The tape does so only until there is one. */
    private @Nullable Object anchor;

    private @Nullable NativeReplay nativeReplay;

    Tape(DeviceContext context) {
        this.context = context;
        temporaries = new Temporaries(context);
        branches = context.driver.graphs() == null ? null : new Branches();
        Object owner = new Object();
        anchor = owner;
        ticket = context.reclaimer.track(owner, this::release);
    }

    /** Notes memory that the recording has made. */
    void adopt(Allocation allocation, Block block) {
        made.put(block, allocation);
    }

    void add(Operation operation) {
        Step step = operation.kind == Operation.Kind.UPLOAD ? freezeUpload(operation) : Step.of(operation);
        for (Access access : step.accesses()) {
            Buffer buffer = access.buffer;
            // What is closed already is a temporary of a graph that is being replayed into this one.
            if (buffer != null && !buffer.allocation.isClosed() && made.get(access.block) != buffer.allocation) {
                keep(buffer.allocation);
            }
        }
        if (step.command() instanceof ForeignCall call) {
            modules.add(call.kernel.module());
        }
        if (branches != null) {
            branches.add(step);
        }
        step.command().retain();
        steps.add(step);
    }

    private void keep(Allocation allocation) {
        if (allocations.add(allocation)) {
            allocation.joinGraph();
        }
    }

    /** The host's bytes go to the device now, and a replay copies them from there. */
    private Step freezeUpload(Operation upload) {
        MemorySegment host = Objects.requireNonNull(upload.host);
        long bytes = host.byteSize();
        Block source = context.pool.take(bytes, 0, MemoryKind.DEVICE);
        temporaries.postpone(() -> context.pool.give(source, bytes));
        Queue side = context.timeline.side();
        context.timeline.tick(side);
        context.timeline.write(side, source);
        context.driver.upload(side.handle, source.handle, 0, host);
        context.timeline.finish(side);

        Access from = new Access();
        from.set(null, source, Span.ALL, false);
        Access into = upload.access(0).copy();
        long offset = upload.hostOffset;
        Command copy = queue -> context.driver.copy(queue.handle, into.block.handle, offset, source.handle, 0, bytes);
        return new Step(Operation.Kind.COPY, "copy", List.of(from, into), 0, copy);
    }

    /** For a graph that is replayed into this one, and may be closed before it. */
    void borrowFrom(Tape inner) {
        inner.allocations.stream().filter(each -> made.get(each.block) != each).forEach(this::keep);
        borrow(inner.temporaries);
        inner.borrowed.forEach(this::borrow);
    }

    private void borrow(Temporaries others) {
        if (borrowed.add(others)) {
            others.hold();
        }
    }

    /** Ends the recording. The tape is released once the result has been collected. */
    Object seal() {
        temporaries.endRecording();
        for (Allocation allocation : made.values()) {
            if (!allocation.isClosed()) {
                keep(allocation);
            }
        }
        made.clear();
        textures.keySet().removeIf(Texture::isClosed);
        if (problem() == null) {
            nativeReplay = NativeReplay.of(this);
        }
        Object handed = Objects.requireNonNull(anchor);
        anchor = null;
        return handed;
    }

    boolean isNative() {
        return nativeReplay != null;
    }

    /** Why it can no longer be replayed, if so. */
    @Nullable
    GlebaError problem() {
        for (ForeignModule module : modules) {
            if (module.isClosed()) {
                return closed("a module of the graph has been closed or reloaded");
            }
        }
        for (Allocation allocation : allocations) {
            if (allocation.isClosed()) {
                return closed("a buffer or a texture of the graph is closed");
            }
        }
        return null;
    }

    private static GlebaError closed(String message) {
        return new GlebaError(ErrorKind.CLOSED, message, "a graph keeps to the values that it was recorded with");
    }

    /** Queues the work, or hands it to the thread's recording or observers step by step. */
    void replay(Stream stream) {
        Tape outer = context.tape();
        if (outer != null) {
            outer.borrowFrom(this);
        }
        if (!textures.isEmpty()) {
            refreshTextures(stream);
        }
        if (nativeReplay != null && !context.watchers.needSteps()) {
            nativeReplay.submit(stream);
            return;
        }
        Queue last = null;
        for (Step step : steps) {
            last = step.submit(stream);
        }
        if (last != null) {
            last.sinceCheckpoint += steps.size() - 1;
            context.throttle(last);
        }
    }

    private void refreshTextures(Stream stream) {
        // A second hold keeps the lock through any wait, so that nothing is closed meanwhile.
        context.enter();
        try {
            textures.forEach((texture, change) -> texture.beforeReplay(change, stream));
        } finally {
            context.exit();
        }
    }

    void close() {
        if (context.enterIfOpen()) {
            try {
                ticket.release();
            } finally {
                context.exit();
            }
        }
    }

    private void release() {
        if (nativeReplay != null) {
            nativeReplay.close();
            nativeReplay = null;
        }
        steps.forEach(step -> step.command().release());
        steps.clear();
        allocations.forEach(Allocation::leaveGraph);
        allocations.clear();
        made.clear();
        modules.clear();
        textures.clear();
        temporaries.release();
        borrowed.forEach(Temporaries::release);
        borrowed.clear();
    }
}
