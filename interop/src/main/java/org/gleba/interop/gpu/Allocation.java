package org.gleba.interop.gpu;

import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.ir.DType;
import org.jspecify.annotations.Nullable;

/** The memory that a buffer and its views share. It returns to the pool when closed or collected. */
final class Allocation {
    /** Code that picks wide accesses looks at offsets alone, so a block's handle is a multiple of this. */
    private static final long BLOCK_ALIGNMENT = 128;

    final DeviceContext context;
    final MemoryKind kind;
    /** Null where there are no bytes. */
    final @Nullable Block block;
    /** Where its bytes begin in the block. */
    final long start;

    final long bytes;
    /** Only under {@link Devices.Settings#check}, and only round the pool's memory. */
    final @Nullable Guards guards;

    /** The context's count of allocations once it had made this one from its pool, and else 0. */
    long serial;

    /** The fault slots of the launches that its contents depend on. */
    long suspects;
    /** The slot for launches that write it, or 0 before the first. */
    long ownSlot;

    /** The owner of borrowed memory, which must stay reachable as long as this is. */
    @Nullable
    Object lender;

    /** Where the memory is another library's. */
    BorrowedMemory.@Nullable Borrowing borrowing;

    boolean readOnly;

    /** Whether a script has read its address. */
    boolean exposed;
    /** How many writes of single elements came in a row, and the block's version after the last. */
    int streak;

    long streakVersion;

    private @Nullable Mirror mirror;
    private final boolean passesFaults;
    private final boolean pooled;
    private Reclaimer.@Nullable Ticket ticket;
    private volatile @Nullable String whyClosed;
    /** How many graphs use it, and whether nothing else does any more. */
    private int graphs;

    private boolean orphaned;

    Allocation(DeviceContext context, long bytes, MemoryKind kind) {
        this.context = context;
        this.kind = kind;
        this.bytes = bytes;
        passesFaults = true;
        pooled = true;
        start = context.settings.check() && bytes > 0 ? Guards.BYTES : 0;
        context.enter();
        try {
            Pool pool = context.pool;
            Tape tape = bytes == 0 ? null : context.tape();
            Block spare = tape == null ? null : tape.temporaries.reuse(bytes, kind);
            Block taken = bytes == 0 || spare != null ? spare : pool.take(bytes, 2 * start, kind);
            block = taken;
            if (taken != null && tape != null) {
                Temporaries temporaries = tape.temporaries;
                ticket = context.reclaimer.track(this, () -> temporaries.give(taken, bytes));
                tape.adopt(this, taken);
            } else if (taken != null) {
                ticket = context.reclaimer.track(this, () -> pool.give(taken, bytes));
            }
            serial = ++context.stats.allocations;
            guards = taken == null || start == 0 ? null : new Guards(context, taken, bytes);
        } finally {
            context.exit();
        }
    }

    /** A block that is not the pool's. {@code release} must not refer to this allocation. */
    Allocation(DeviceContext context, Block block, Runnable release) {
        this(context, block, 0, block.bytes, release);
        context.stats.allocations++;
    }

    /** The runtime's own memory, which its maker frees. It counts in no statistics, and passes on no faults. */
    Allocation(DeviceContext context, Block block) {
        this(context, block, 0, block.bytes, false);
    }

    /** Part of a block that is not the pool's. The caller holds the lock, as {@code release} will. */
    Allocation(DeviceContext context, Block block, long start, long bytes, Runnable release) {
        this(context, block, start, bytes, true);
        ticket = context.reclaimer.track(this, release);
    }

    /** Another library's memory. The caller holds the lock. */
    Allocation(
            DeviceContext context,
            Block block,
            long start,
            long bytes,
            MemoryKind kind,
            BorrowedMemory.Borrowing borrowing) {
        this(context, block, start, bytes, kind, true);
        this.borrowing = borrowing;
        ticket = context.reclaimer.track(this, borrowing::drop);
    }

    private Allocation(DeviceContext context, Block block, long start, long bytes, boolean passesFaults) {
        this(context, block, start, bytes, block.kind, passesFaults);
    }

    private Allocation(
            DeviceContext context, Block block, long start, long bytes, MemoryKind kind, boolean passesFaults) {
        this.context = context;
        this.block = block;
        this.start = start;
        this.bytes = bytes;
        this.passesFaults = passesFaults;
        this.kind = kind;
        guards = null;
        pooled = false;
    }

    /** Memory that something else owns, such as a module's variable. Its owner closes this before it frees that. */
    static Allocation borrowed(DeviceContext context, long handle, long bytes) {
        long start = context.driver.handlesAreAddresses() ? handle & (BLOCK_ALIGNMENT - 1) : 0;
        return new Allocation(context, new Block(handle - start, start + bytes, MemoryKind.DEVICE), start, bytes, true);
    }

    /** Its first bytes in C order. Closing the result closes only that view. */
    Buffer view(DType dtype, long... shape) {
        if (Shapes.checkedProduct(Shapes.checkedSize(shape), dtype.size(), shape) > bytes) {
            throw new IllegalArgumentException("the shape " + Shapes.describe(shape) + " exceeds " + bytes + " bytes");
        }
        return new Buffer(this, dtype, shape, Shapes.strides(shape), start, false);
    }

    boolean isRuntimesOwn() {
        return !passesFaults;
    }

    /** Its contents now depend on the launches that may have filled these slots. */
    void suspect(long slots) {
        suspects |= passesFaults ? slots : 0;
        if (slots != 0 && block != null && block.isExchanged()) {
            block.suspects |= slots;
        }
    }

    /** Whether nothing reaches its bytes but by way of its context's timeline. */
    boolean isPrivate() {
        return block != null
                && (block.twin == null ? pooled : !block.twin.known)
                && !exposed
                && !block.shared
                && block.loans == 0
                && (block.registration == null || !block.registration.isHeld());
    }

    /** A number that changes whenever its bytes may have, or -1 if they can change unseen. */
    long version() {
        return block != null && isPrivate() ? block.version : -1;
    }

    /** Takes its bytes back from a graphics API that has them. */
    void claim() {
        context.enter();
        try {
            if (block != null && block.twin != null) {
                block.twin.claim();
            }
        } finally {
            context.exit();
        }
    }

    Mirror mirror() {
        if (mirror == null) {
            mirror = new Mirror();
        }
        return mirror;
    }

    boolean isRuntimes() {
        return !passesFaults;
    }

    boolean isPooled() {
        return pooled;
    }

    boolean isClosed() {
        return whyClosed != null;
    }

    @Nullable
    String whyClosed() {
        return whyClosed;
    }

    void joinGraph() {
        graphs++;
    }

    void leaveGraph() {
        if (--graphs == 0 && orphaned) {
            close();
        }
    }

    /** Whether a graph takes it over from its last holder, on that holder's thread. */
    boolean passToGraphs() {
        orphaned = true;
        return graphs > 0;
    }

    void close() {
        close("it is a view of a buffer that was closed");
    }

    /** Closes every view. {@code why} is the hint of the error that using one gives. */
    void close(String why) {
        if (context.enterIfOpen()) {
            try {
                if (whyClosed == null) {
                    whyClosed = why;
                }
                mirror = null;
                if (ticket != null) {
                    ticket.release();
                }
                if (borrowing != null && !orphaned) {
                    borrowing.finishNow();
                }
            } finally {
                context.exit();
            }
        }
    }
}
