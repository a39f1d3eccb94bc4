package org.gleba.interop.gpu;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One piece of device work, which says what it reads and writes before its queue is chosen. All work passes through
 * here to be ordered, recorded or observed. A context reuses one, so its lock is held from describing to submitting.
 */
final class Operation {
    enum Kind {
        LAUNCH,
        LIBRARY,
        COPY,
        FILL,
        UPLOAD,
        DOWNLOAD,
        IMAGE_COPY,
        PEER_COPY,
        GRAPH
    }

    private static final Command NOTHING = _ -> {};

    final DeviceContext context;
    Kind kind = Kind.LAUNCH;
    String name = "";
    /** The fault slots that it may fill. */
    long faults;

    /** The host's side of an upload or a download, which is valid only until the operation has been submitted. */
    @Nullable
    MemorySegment host;
    /** Where in the block the bytes of an upload or a download begin. */
    long hostOffset;

    /** For watchers, to whom it comes frozen. */
    Command command = NOTHING;

    private Access[] accesses = {};
    private int count;
    private boolean running;

    Operation(DeviceContext context) {
        this.context = context;
    }

    /** Starts a description. Work that is done on behalf of a running operation gets another one. */
    Operation begin(Kind newKind, String newName) {
        Operation operation = running ? new Operation(context) : this;
        operation.clear();
        operation.kind = newKind;
        operation.name = newName;
        return operation;
    }

    Operation reads(Buffer buffer) {
        return uses(buffer, false);
    }

    Operation writes(Buffer buffer) {
        return uses(buffer, true);
    }

    Operation uses(Buffer buffer, boolean written) {
        Block block = buffer.allocation.block;
        if (written && buffer.allocation.readOnly) {
            clear();
            throw Errors.readOnly();
        }
        if (block != null) {
            next().set(buffer, block, written);
        }
        return this;
    }

    /** The work moves {@code piece} to or from the contiguous buffer that was named last, from a byte of it on. */
    Operation moving(MemorySegment piece, long offset) {
        Access access = accesses[count - 1];
        long first = Objects.requireNonNull(access.buffer).offset + offset;
        access.narrow(Span.of(first, first + piece.byteSize()));
        host = piece;
        hostOffset = first;
        return this;
    }

    /** For bytes that the work is not given, but may reach. No faults pass through them. */
    Operation touches(Block block, Span span, boolean written) {
        next().set(null, block, span, written);
        return this;
    }

    /** The work may write any of the allocation. */
    Operation mayWrite(Allocation allocation) {
        return reaches(allocation, true);
    }

    Operation reaches(Allocation allocation, boolean written) {
        if (allocation.block != null) {
            next().set(allocation, allocation.block, Span.ALL, written);
        }
        return this;
    }

    /** As an earlier operation did. */
    void repeats(Access earlier) {
        Access access = next();
        access.set(earlier.allocation(), earlier.block, earlier.span(), earlier.written);
        access.buffer = earlier.buffer;
    }

    private Access next() {
        if (count == accesses.length) {
            accesses = Arrays.copyOf(accesses, Math.max(2 * count, 4));
            for (int i = count; i < accesses.length; i++) {
                accesses[i] = new Access();
            }
        }
        return accesses[count++];
    }

    int count() {
        return count;
    }

    Access access(int index) {
        return accesses[index];
    }

    /** What it transfers, or else the size of the buffers that it reads plus that of those that it writes. */
    long bytes() {
        if (host != null) {
            return host.byteSize();
        }
        long bytes = 0;
        for (int i = 0; i < count; i++) {
            Buffer buffer = accesses[i].buffer;
            // A reduction touches little of its scratch, and a broadcast repeats the same bytes.
            if (buffer != null && !(kind == Kind.LAUNCH && buffer.allocation.isRuntimesOwn())) {
                Span span = buffer.span();
                bytes += Math.min(buffer.bytes(), span.end() - span.first());
            }
        }
        return bytes;
    }

    /** Orders the work and issues it. Gives the queue that it went to, or null if it was recorded instead. */
    @Nullable
    Queue submit(Stream stream, Command work) {
        Queue queue = submitUnthrottled(stream, work);
        if (queue != null) {
            context.throttle(queue);
        }
        return queue;
    }

    /** As {@link #submit}, but never lets go of the context's lock. */
    @Nullable
    Queue submitUnthrottled(Stream stream, Command work) {
        running = true;
        try {
            Watchers.Watch watch = context.watchers.watch();
            if (watch != null) {
                return submitWatched(watch, stream, work.frozen());
            }
            Queue queue = order(stream);
            issue(stream, queue, work);
            work.complete(queue);
            return queue;
        } finally {
            running = false;
            clear();
        }
    }

    private @Nullable Queue submitWatched(Watchers.Watch watch, Stream stream, Command work) {
        command = work;
        try (Watchers.Scope _ = context.watchers.suspend()) {
            if (watch.recorder() != null) {
                watch.recorder().record(this);
                watch.observers().forEach(observer -> observer.recorded(this));
                return null;
            }
            List<Observer> observers = watch.observers();
            observers.forEach(observer -> observer.described(this));
            Queue queue = order(stream);
            observers.forEach(observer -> observer.before(this, queue));
            issue(stream, queue, work);
            observers.reversed().forEach(observer -> observer.after(this, queue));
            work.complete(queue);
            observers.reversed().forEach(observer -> observer.ended(this));
            return queue;
        } catch (RuntimeException | Error failure) {
            watch.observers().forEach(observer -> observer.failed(this));
            throw failure;
        } finally {
            command = NOTHING;
        }
    }

    private Queue order(Stream stream) {
        for (int i = 0; i < count; i++) {
            accesses[i].block.prepare();
        }
        Queue queue = stream.spread == null ? stream.queue : stream.spread.choose(this);
        for (int i = 0; i < count; i++) {
            Access access = accesses[i];
            context.timeline.awaitAccess(queue, access.block, access.span(), access.written);
        }
        return queue;
    }

    private void issue(Stream stream, Queue queue, Command work) {
        context.timeline.tick(queue);
        long suspects = suspects();
        for (int i = 0; i < count; i++) {
            Access access = accesses[i];
            access.block.note(queue, access.span(), access.written);
            if (access.written && access.buffer != null) {
                access.buffer.allocation.suspect(suspects);
            }
        }
        queue.suspects |= suspects;
        work.issue(queue);
        if (stream.spread != null) {
            stream.spread.issued(queue);
        }
        context.stats.count(kind);
    }

    /** The slots of the faults that would spoil its results. Code may read what it writes; a copy does not. */
    private long suspects() {
        if (kind == Kind.DOWNLOAD) {
            return 0;
        }
        boolean runsCode = kind == Kind.LAUNCH || kind == Kind.LIBRARY || kind == Kind.GRAPH;
        long suspects = faults;
        for (int i = 0; i < count; i++) {
            Buffer buffer = accesses[i].buffer;
            if (buffer != null && (runsCode || !accesses[i].written)) {
                suspects |= buffer.allocation.suspects;
            }
        }
        return suspects;
    }

    private void clear() {
        for (; count > 0; count--) {
            accesses[count - 1].clear();
        }
        faults = 0;
        host = null;
    }
}
