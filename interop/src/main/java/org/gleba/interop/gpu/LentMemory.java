package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/**
 * The memory that other libraries have of a context. It stays out of the pool until they let go, even after the context
 * has closed. The context's lock guards this, and after its end this object's monitor does.
 */
public final class LentMemory {
    /** In place of a stream: the other side orders its work itself. */
    public static final long NO_ORDER = -1;
    /** In place of a stream: the host waits for the work. */
    public static final long HOST = -2;
    /** In place of a stream: the other side follows the common one, but may work on any. */
    public static final long ANY_STREAM = -3;

    /** How many loans an allocation looks at, so that its time does not grow with their number. */
    private static final int GLANCE = 32;

    private final Exchange exchange;
    private final DeviceContext context;
    /** In no order. */
    private final List<Lent> loans = new ArrayList<>();
    /** The pool's blocks among them, by address. */
    private final NavigableMap<Long, Block> blocks = new TreeMap<>();
    /** Those whose buffers have closed, with the bytes that the pool still counts for them. */
    private final Map<Block, Long> closed = new HashMap<>();
    /** Those that may have been used on streams that the timeline knows nothing of. */
    private final Set<Block> usedAside = new HashSet<>();

    private int cursor;
    private boolean active;

    /** It holds no buffer, which may be collected meanwhile. */
    private record Lent(
            ManagedTensor tensor, @Nullable Block block, Span span, BorrowedMemory.@Nullable Borrowing borrowing) {}

    LentMemory(Exchange exchange) {
        this.exchange = exchange;
        context = exchange.context;
    }

    /**
     * Gives the address of a DLPack tensor over the buffer, whose deleter ends the loan. Work that is queued on {@code
     * stream} from now on comes after the work on the buffer so far.
     */
    public static long lend(Buffer buffer, long stream, ManagedTensor.Form form) {
        buffer.requireOpen();
        DeviceContext context = buffer.context();
        context.refuseInGraph("share a buffer with another library");
        Exchange exchange = Exchange.of(context);
        context.enter();
        try {
            return exchange.lent.open(buffer, stream, form);
        } finally {
            context.exit();
        }
    }

    private long open(Buffer buffer, long stream, ManagedTensor.Form form) {
        Allocation allocation = buffer.allocation;
        ManagedTensor.requireExpressible(buffer, form);
        if (!allocation.isPooled() && allocation.borrowing == null) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "the buffer's memory belongs to a module, a graphics API or another context or process",
                    "share a .copy() of it");
        }
        poll();
        if (buffer.size() == 0) {
            return add(new Lent(new ManagedTensor(buffer, form), null, Span.ALL, null));
        }
        Block block = buffer.openBlock();
        order(buffer, block, stream);
        ManagedTensor tensor = new ManagedTensor(buffer, form);
        if (allocation.borrowing != null) {
            allocation.borrowing.hold();
        }
        if (!block.foreign) {
            block.loans++;
            blocks.put(block.handle, block);
            if (stream != Exchange.COMMON_STREAM && stream != HOST) {
                usedAside.add(block);
            }
        }
        return add(new Lent(tensor, block, buffer.span(), allocation.borrowing));
    }

    private long add(Lent loan) {
        loans.add(loan);
        active = true;
        return loan.tensor().address();
    }

    private void order(Buffer buffer, Block block, long stream) {
        Exchange.beforeRead(buffer);
        block.prepare();
        block.publish();
        // A fault cannot follow the bytes to another library.
        if ((buffer.allocation.suspects & context.faults.unsettled()) != 0) {
            Transfers.settle(buffer);
            block.suspects = 0;
        }
        if (stream == HOST) {
            context.timeline.finish(block);
        } else if (stream != NO_ORDER && exchange.driver != null) {
            Stream follower = exchange.streamFor(stream == ANY_STREAM ? Exchange.COMMON_STREAM : stream);
            context.timeline.awaitAccess(follower.queue, block, buffer.span(), true);
            if (follower != context.defaultStream()) {
                exchange.driver.order(stream, follower.queue.handle);
            }
        }
    }

    /** The pool's lent block that has all these bytes, if any. */
    @Nullable
    Block blockWith(long first, long bytes) {
        Map.Entry<Long, Block> nearest = blocks.floorEntry(first);
        return nearest != null && first + bytes <= nearest.getKey() + nearest.getValue().bytes
                ? nearest.getValue()
                : null;
    }

    /** In place of {@link Pool#give}, for a block that is or was lent. True if the pool may not have it yet. */
    boolean withholds(Block block, long bytes) {
        if (block.loans > 0) {
            closed.put(block, bytes);
            return true;
        }
        if (!usedAside.isEmpty() && usedAside.remove(block) && exchange.driver != null) {
            exchange.driver.finishAll();
        }
        return false;
    }

    /** Whether any loan has run since this was last asked. */
    boolean takeActivity() {
        boolean was = active;
        active = !loans.isEmpty();
        return was;
    }

    boolean isEmpty() {
        return loans.isEmpty();
    }

    void poll() {
        pollSome(Math.min(loans.size(), GLANCE));
    }

    void pollAll() {
        cursor = 0;
        pollSome(loans.size());
    }

    private void pollSome(int count) {
        for (int i = 0; i < count && !loans.isEmpty(); i++) {
            cursor = cursor < loans.size() ? cursor : 0;
            Lent loan = loans.get(cursor);
            if (loan.tensor().isDeleted()) {
                loans.set(cursor, loans.getLast());
                loans.removeLast();
                end(loan);
            } else {
                cursor++;
            }
        }
    }

    /** Whether any loan is left. */
    synchronized boolean pollAfterClosing() {
        if (!context.driver.isHostMemory()) {
            return false;
        }
        pollAll();
        return !loans.isEmpty();
    }

    private void end(Lent loan) {
        loan.tensor().free();
        Block block = loan.block();
        if (block == null) {
            return;
        }
        if (!context.isClosed()) {
            // The other side may have let go with work still queued.
            exchange.noteUnseenWrite(context.defaultStream().queue, block, loan.span());
        }
        if (loan.borrowing() != null) {
            loan.borrowing().drop();
        }
        if (!block.foreign && --block.loans == 0) {
            blocks.remove(block.handle);
            Long bytes = closed.remove(block);
            if (bytes != null) {
                giveBack(block, bytes);
            }
        }
    }

    private void giveBack(Block block, long bytes) {
        if (!context.isClosed()) {
            context.pool.give(block, bytes);
        } else if (block.registration == null || !block.registration.takeOver()) {
            context.driver.free(block.handle, block.kind);
        }
    }
}
