package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.gleba.interop.backend.MemoryKind;

/**
 * Buffers over arrays on which another library has queued work, on one of its streams. Gleba's work on them comes after
 * that; and after {@link #end}, the library's later work comes after Gleba's.
 */
public final class Visit {
    private final Exchange exchange;
    private final DeviceContext context;
    private final long foreign;
    private final Stream stream;
    private final List<Buffer> buffers = new ArrayList<>();

    public Visit(Exchange exchange, long foreignStream) {
        this.exchange = exchange;
        context = exchange.context;
        foreign = foreignStream;
        context.enter();
        try {
            exchange.borrowed.collectIfDue();
            stream = exchange.streamFor(foreign);
            if (exchange.driver != null && isAside()) {
                exchange.driver.order(stream.queue.handle, foreign);
            }
        } finally {
            context.exit();
        }
    }

    public boolean isFor(Exchange other, long foreignStream) {
        return exchange == other && foreign == foreignStream;
    }

    /** Where work is in order with the library's for the least. */
    public Stream stream() {
        return stream;
    }

    /** Whether the library is on another stream than the default one. */
    public boolean isAside() {
        return stream != context.defaultStream();
    }

    /** Unless this throws, {@code release} runs once, when neither a buffer nor queued work needs the memory. */
    public Buffer borrow(long address, ArrayLayout layout, MemoryKind kind, Runnable release) {
        if (layout.bytes == 0) {
            Buffer empty = Buffer.allocate(context, layout.dtype, layout.shape, kind);
            release.run();
            return empty;
        }
        layout.requireRoomAt(address);
        context.enter();
        try {
            Block own = exchange.lent.blockWith(address - layout.before, layout.bytes);
            Buffer buffer = exchange.borrowed.borrow(address, layout, kind, own, release);
            Block block = buffer.openBlock();
            exchange.inheritFaults(buffer.allocation, block);
            exchange.noteUnseenWrite(stream.queue, block, buffer.span());
            buffers.add(buffer);
            return buffer;
        } finally {
            context.exit();
        }
    }

    /** Makes the library's stream wait for the work on the buffers so far. */
    public void end() {
        if (!context.enterIfOpen()) {
            return;
        }
        try {
            for (Buffer buffer : buffers) {
                Block block = Objects.requireNonNull(buffer.allocation.block);
                context.timeline.awaitAccess(stream.queue, block, buffer.span(), true);
            }
            if (exchange.driver != null && isAside()) {
                exchange.driver.order(foreign, stream.queue.handle);
            }
            for (Buffer buffer : buffers) {
                Objects.requireNonNull(buffer.allocation.borrowing).followedUpTo = context.timeline.now();
            }
        } finally {
            context.exit();
        }
    }

    /** On the host, a library reads its array with no call to Gleba, and finding a fault takes no wait. */
    public void raiseKnownFaults() {
        if (exchange.driver != null || !context.enterIfOpen()) {
            return;
        }
        try {
            for (Buffer buffer : buffers) {
                context.faults.raise(buffer.allocation.suspects, context.timeline.now());
            }
        } finally {
            context.exit();
        }
    }

    /** The buffers that are still open now stay so for as long as somebody has them. */
    public void keepOpenBuffers() {
        for (Buffer buffer : buffers) {
            if (!buffer.allocation.isClosed() && context.enterIfOpen()) {
                try {
                    Objects.requireNonNull(buffer.allocation.borrowing).keep();
                } finally {
                    context.exit();
                }
            }
        }
    }
}
