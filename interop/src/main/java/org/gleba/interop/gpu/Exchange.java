package org.gleba.interop.gpu;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.gleba.interop.backend.DriverNeighbours;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/**
 * What a context shares with other libraries of its process: their memory, its own, and the order of their streams.
 *
 * <p>From the first exchange on, the default stream is the one that those libraries use by default. Work there is in
 * order with theirs for nothing, before and after an exchange. Any other stream of theirs has a queue that stands in for
 * it, as its owner may destroy it between two calls.
 */
public final class Exchange {
    /** Names the stream that libraries use by default. */
    public static final long COMMON_STREAM = 1;

    private static final int MOST_STAND_INS = 32;

    final DeviceContext context;
    /** Null on the host, where no work is ever pending. */
    final @Nullable DriverNeighbours driver;

    final BorrowedMemory borrowed;
    final LentMemory lent;
    /** The least recently used comes first. */
    private final SequencedMap<Long, Stream> standIns = new LinkedHashMap<>();

    private Exchange(DeviceContext context) {
        this.context = context;
        driver = context.driver.neighbours();
        borrowed = new BorrowedMemory(context);
        lent = new LentMemory(this);
        if (driver != null) {
            Queue queue = context.defaultStream().queue;
            driver.order(driver.commonStream(), queue.handle);
            queue.handle = driver.commonStream();
        }
    }

    /** It is a {@code type} error if other libraries cannot reach the context's memory. */
    public static Exchange of(DeviceContext context) {
        context.enter();
        try {
            Exchange exchange = context.reclaimer.exchange;
            if (exchange == null) {
                requireReachable(context);
                exchange = new Exchange(context);
                context.reclaimer.exchange = exchange;
            }
            return exchange;
        } finally {
            context.exit();
        }
    }

    /** As {@link #of}, but it starts nothing. */
    public static void requireReachable(DeviceContext context) {
        if (!context.driver.handlesAreAddresses()) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "a buffer on " + context.device().id() + " has no address that another library could use",
                    "only cpu and CUDA buffers can be shared; .to(\"cpu\") makes a copy");
        } else if (!context.driver.isHostMemory() && !context.isPrimary()) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "other libraries use only the primary context of "
                            + context.device().id() + ", and the buffer is in another",
                    ".to(device) makes a copy there");
        }
    }

    public DeviceContext context() {
        return context;
    }

    /** Where the driver says that an array with elements is. It is an error if either end is unknown to it. */
    public DriverNeighbours.Location locate(long address, ArrayLayout layout) {
        if (driver == null || layout.bytes == 0) {
            return new DriverNeighbours.Location(MemoryKind.DEVICE, -1, address);
        }
        layout.requireRoomAt(address);
        context.enter();
        try {
            DriverNeighbours.Location location = driver.locate(address);
            if (location == null) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "the array's address is in no memory that "
                                + context.device().kind() + " knows");
            }
            long first = address - layout.before;
            if ((first != address && driver.locate(first) == null) || driver.locate(first + layout.bytes - 1) == null) {
                throw ArrayLayout.outOfReach();
            }
            return location;
        } finally {
            context.exit();
        }
    }

    /** The stream on which work for another library's stream is queued. The caller holds the lock. */
    Stream streamFor(long foreign) {
        if (driver == null || foreign == COMMON_STREAM) {
            return context.defaultStream();
        }
        if (driver.isCapturing(foreign)) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "the other library is capturing a CUDA graph on its stream, which Gleba's work cannot join",
                    "graph(...) records Gleba's own");
        }
        Stream stream = standIns.remove(foreign);
        if (stream == null) {
            stream = standIns.size() < MOST_STAND_INS
                    ? new Stream(context, context.timeline.open(), false)
                    : standIns.pollFirstEntry().getValue();
        }
        standIns.put(foreign, stream);
        return stream;
    }

    /** Takes it that work which is queued there by now, and which the timeline has not seen, wrote these bytes. */
    void noteUnseenWrite(Queue queue, Block block, Span span) {
        context.timeline.awaitAccess(queue, block, span, true);
        context.timeline.tick(queue);
        block.note(queue, span, true);
    }

    /** Makes a read follow what other libraries have queued on the common stream, and the faults of every alias. */
    static void beforeRead(Buffer buffer) {
        DeviceContext context = buffer.context();
        Block block = buffer.allocation.block;
        Exchange exchange = context.reclaimer.exchange;
        if (exchange == null || block == null) {
            return;
        }
        context.enter();
        try {
            if (block.isExchanged()) {
                exchange.inheritFaults(buffer.allocation, block);
                exchange.noteUnseenWrite(context.defaultStream().queue, block, buffer.span());
            }
        } finally {
            context.exit();
        }
    }

    void inheritFaults(Allocation allocation, Block block) {
        block.suspects &= context.faults.unsettled();
        allocation.suspects |= block.suspects;
    }

    /** Ends some of the sharing that either side has done with. It waits for nothing. */
    void poll() {
        lent.poll();
        borrowed.poll();
    }

    void pollAll() {
        lent.pollAll();
        borrowed.poll();
    }

    /** Takes back what other libraries have let go of. False once the context is closed and they have nothing left. */
    public boolean takeBack() {
        if (!context.enterIfOpen()) {
            return lent.pollAfterClosing();
        }
        try {
            lent.pollAll();
            return true;
        } finally {
            context.exit();
        }
    }

    /** Forces a collection, if that could find a buffer that is or lately was shared. */
    public void collect() {
        if (context.enterIfOpen()) {
            try {
                borrowed.collect(lent.takeActivity());
            } finally {
                context.exit();
            }
        }
    }
}
