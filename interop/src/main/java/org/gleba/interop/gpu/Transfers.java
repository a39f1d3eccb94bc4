package org.gleba.interop.gpu;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.gleba.interop.ir.Scalar;

/**
 * Moves a buffer's elements, in C order, to and from the host. The bytes pass through page-locked memory in pieces, so
 * that the host fills or empties one piece while the device moves another.
 */
public final class Transfers {
    /** One core cannot keep the bus busy, so a piece is copied in slices of this size by several. */
    private static final long SLICE = 1L << 20;

    private Transfers() {}

    /** The host's side of a transfer. It is called in order, without the context's lock. */
    public interface Host {
        /** Fills or empties {@code piece}, the whole elements from byte {@code offset} on, valid only meanwhile. */
        void move(long offset, MemorySegment piece);
    }

    public static void upload(Buffer target, MemorySegment source, Stream stream) {
        upload(target, (offset, piece) -> copy(source.asSlice(offset, piece.byteSize()), piece), stream);
    }

    public static void download(Buffer source, MemorySegment target) {
        download(source, (offset, piece) -> copy(piece, target.asSlice(offset, piece.byteSize())));
    }

    /** Returns when the host's bytes have been taken; the device may still be receiving them. */
    public static void upload(Buffer target, Host host, Stream stream) {
        DeviceContext context = target.context();
        target.requireOpen();
        if (!target.isContiguous()) {
            try (Buffer dense = Buffer.allocate(context, target.dtype(), target.shape)) {
                upload(dense, host, stream);
                Copies.copy(target, dense, stream);
            }
            return;
        }
        context.enter();
        try {
            stream.requireUsableIn(context);
            context.stats.transfers++;
            for (long done = 0; done < target.bytes(); done += pieceSize(target)) {
                send(target, done, host, stream);
            }
        } finally {
            context.exit();
        }
    }

    private static void send(Buffer target, long offset, Host host, Stream stream) {
        DeviceContext context = target.context();
        long bytes = Math.min(pieceSize(target), target.bytes() - offset);
        Staging.Area area = context.staging.take(bytes);
        try {
            MemorySegment piece = area.bytes.asSlice(0, bytes);
            context.unlocked(() -> host.move(offset, piece));
            stream.requireOpen();
            Block block = target.openBlock();
            context.operation(Operation.Kind.UPLOAD, "upload")
                    .writes(target)
                    .moving(piece, offset)
                    .submitUnthrottled(stream, queue -> {
                        context.driver.upload(queue.handle, block.handle, target.offset + offset, piece);
                        context.staging.queued(area, queue);
                    });
        } finally {
            context.staging.give(area);
        }
    }

    /** Waits for the work that writes the buffer, and raises a fault in it instead of giving the host anything. */
    public static void download(Buffer source, Host host) {
        DeviceContext context = source.context();
        source.requireOpen();
        context.refuseInGraph("read a buffer");
        if (source.size() == 0) {
            return;
        }
        Exchange.beforeRead(source);
        if (!source.isContiguous()) {
            try (Buffer dense = Buffer.allocate(context, source.dtype(), source.size())) {
                Buffer shaped = dense.allocation.view(source.dtype(), source.shape);
                Copies.copy(shaped, source, streamForGathering(source));
                download(dense, host);
            }
            return;
        }
        Deque<Staging.Area> inFlight = new ArrayDeque<>();
        context.enter();
        try {
            context.stats.transfers++;
            receive(source, host, inFlight);
        } finally {
            inFlight.forEach(context.staging::give);
            context.exit();
        }
    }

    private static long pieceSize(Buffer buffer) {
        return Staging.LARGEST - Staging.LARGEST % buffer.dtype().size();
    }

    static Stream streamForGathering(Buffer source) {
        DeviceContext context = source.context();
        context.enter();
        try {
            return new Stream(context, context.timeline.side(), false);
        } finally {
            context.exit();
        }
    }

    private static void receive(Buffer source, Host host, Deque<Staging.Area> inFlight) {
        DeviceContext context = source.context();
        long suspects = source.allocation.suspects;
        long writtenAt = source.openBlock().writtenAt;
        long requested = 0;
        for (long done = 0; done < source.bytes(); done += pieceSize(source)) {
            for (; requested < source.bytes() && inFlight.size() < 2; requested += pieceSize(source)) {
                request(source, requested, inFlight);
            }
            Staging.Area area = inFlight.getFirst();
            context.staging.awaitDevice(area);
            if (done == 0) {
                if (source.openBlock().writtenAt == writtenAt
                        && !source.openBlock().isBeingWritten()) {
                    source.allocation.suspects = 0;
                }
                context.faults.raise(suspects, writtenAt, source.allocation);
            }
            long offset = done;
            MemorySegment piece = area.bytes.asSlice(0, Math.min(pieceSize(source), source.bytes() - done));
            context.unlocked(() -> host.move(offset, piece));
            context.requireOpen();
            context.staging.give(inFlight.removeFirst());
        }
    }

    private static void request(Buffer source, long offset, Deque<Staging.Area> inFlight) {
        DeviceContext context = source.context();
        long bytes = Math.min(pieceSize(source), source.bytes() - offset);
        Staging.Area area = context.staging.take(bytes);
        inFlight.addLast(area);
        Block block = source.openBlock();
        MemorySegment piece = area.bytes.asSlice(0, bytes);
        Stream stream = new Stream(context, context.timeline.queueForReading(block, source.span()), false);
        // Faults are raised after the first piece, so even that waits for the writers of all.
        context.timeline.awaitAccess(stream.queue, block, source.span(), false);
        context.operation(Operation.Kind.DOWNLOAD, "download")
                .reads(source)
                .moving(piece, offset)
                .submitUnthrottled(stream, queue -> {
                    context.driver.download(queue.handle, block.handle, source.offset + offset, piece);
                    context.staging.queued(area, queue);
                });
    }

    /** Waits for the work that writes a buffer with elements, and raises a fault in it. The caller holds the lock. */
    static void settle(Buffer buffer) {
        DeviceContext context = buffer.context();
        context.refuseInGraph("read a buffer");
        Block block = buffer.openBlock();
        block.publish();
        context.timeline.finishWrites(block);
        long suspects = buffer.allocation.suspects;
        buffer.allocation.suspects = 0;
        context.faults.raise(suspects, block.writtenAt, buffer.allocation);
    }

    /** A fault cannot follow the bytes to another context, so this waits if there may be one. */
    static void raiseFaults(Buffer buffer) {
        buffer.context().enter();
        try {
            if (buffer.allocation.suspects != 0) {
                settle(buffer);
            }
        } finally {
            buffer.context().exit();
        }
    }

    /** A copy of the buffer in another context: directly between peers, and else by way of the host. */
    public static Buffer across(Buffer source, Stream stream) {
        source.context().refuseInGraph("copy a buffer to another context");
        source.requireOpen();
        Exchange.beforeRead(source);
        Buffer target = Buffer.allocate(stream.context(), source.dtype(), source.shape);
        try {
            boolean fromHost = source.context().driver.isHostMemory();
            boolean toHost = target.context().driver.isHostMemory();
            if (Peers.canCopy(target, source)) {
                Peers.copy(target, source, stream);
            } else if (fromHost && !toHost && source.isContiguous() && source.size() > 0) {
                useInPlace(source, bytes -> upload(target, bytes, stream));
            } else if (toHost && !fromHost && source.size() > 0) {
                useInPlace(target, bytes -> download(source, bytes));
            } else {
                Buffer bytes = target.allocation.view(Scalar.U8, target.bytes());
                download(
                        source,
                        (offset, piece) -> upload(Views.range(bytes, 0, offset, piece.byteSize()), piece, stream));
            }
        } catch (RuntimeException failure) {
            target.close();
            throw failure;
        }
        return target;
    }

    /** Holds the lock, so that the memory stays. The work takes only a real device's lock, so the two cannot cross. */
    private static void useInPlace(Buffer buffer, Consumer<MemorySegment> work) {
        DeviceContext context = buffer.context();
        context.enter();
        try {
            Block block = buffer.openBlock();
            block.prepare();
            context.faults.raise(buffer.allocation.suspects, block.writtenAt);
            work.accept(MemorySegment.ofAddress(block.handle + buffer.offset).reinterpret(buffer.bytes()));
        } finally {
            context.exit();
        }
    }

    /** Copies between segments of one size, on several cores where that pays. */
    public static void copy(MemorySegment from, MemorySegment into) {
        long bytes = from.byteSize();
        if (bytes < 4 * SLICE) {
            into.copyFrom(from);
            return;
        }
        MemorySegment source = forAnyThread(from);
        MemorySegment target = forAnyThread(into);
        IntStream.range(0, (int) Math.ceilDiv(bytes, SLICE)).parallel().forEach(slice -> {
            long start = slice * SLICE;
            MemorySegment.copy(source, start, target, start, Math.min(SLICE, bytes - start));
        });
    }

    /** Only this thread can close a segment that is confined to it, so others may use the memory while it waits. */
    private static MemorySegment forAnyThread(MemorySegment segment) {
        boolean ours = segment.isAccessibleBy(Thread.currentThread())
                && segment.scope().isAlive();
        return ours && !segment.isAccessibleBy(Thread.ofPlatform().unstarted(() -> {}))
                ? segment.reinterpret(Arena.global(), null)
                : segment;
    }
}
