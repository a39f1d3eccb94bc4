package org.gleba.interop.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.FaultRecord;
import org.gleba.interop.ir.Program;
import org.gleba.interop.ir.Site;
import org.jspecify.annotations.Nullable;

/**
 * Turns failed checks in kernels into errors, each raised once by something that depends on its launch.
 *
 * <p>The device holds 64 records, or slots. A launch that can fault gets the slot of the first buffer that it writes.
 * Buffers and streams carry a mask of the slots they depend on, which spreads from inputs to outputs for the price of
 * an OR. Two buffers that share a slot can only make an error come early.
 */
final class Faults {
    private static final int SLOT_BYTES = 64;
    private static final int TABLE_BYTES = Long.SIZE * SLOT_BYTES;
    /** For kernels that write no buffer, or another library's. */
    static final long SPARE_SLOT = 1;

    private static final int MOST_REPLAYS = 1024;

    private final DeviceContext context;
    private final List<Pending> pending = new ArrayList<>();
    private @Nullable Mailbox table;
    private long lastSlot = SPARE_SLOT;
    /** The slots that launches may have filled since the table was last emptied. */
    private long armed;

    /** Each graph's first replay since the table was last emptied, by the first tick that its launches carry. */
    private final NavigableMap<Long, Replay> replays = new TreeMap<>();

    private record Replay(long firstTick, int steps) {}

    private record Pending(long slot, long tick, GlebaError error) {
        boolean precedes(long slots, long until) {
            return (slot & slots) != 0 && tick <= until;
        }
    }

    Faults(DeviceContext context) {
        this.context = context;
    }

    long tableHandle() {
        if (table == null) {
            table = new Mailbox(context, TABLE_BYTES);
        }
        return table.handle();
    }

    /** The slot, as a mask, for a launch whose first written buffer is {@code output}. */
    long arm(@Nullable Allocation output) {
        if (output != null && output.ownSlot == 0) {
            lastSlot = lastSlot < 0 ? SPARE_SLOT << 1 : lastSlot << 1;
            output.ownSlot = lastSlot;
        }
        long slot = output == null ? SPARE_SLOT : output.ownSlot;
        armed |= slot;
        return slot;
    }

    /** The slots that may hold a fault which nothing has raised yet. */
    long unsettled() {
        long slots = armed;
        for (int i = 0; i < pending.size(); i++) {
            slots |= pending.get(i).slot();
        }
        return slots;
    }

    /** For a recorded launch that is about to run. */
    void rearm(long slots) {
        armed |= slots;
    }

    /** For a driver's graph that is about to run, whose launches carry the ticks from {@code firstTick} on for ever. */
    void replaying(long slots, long firstTick, int steps) {
        if (!replays.containsKey(firstTick)) {
            if (replays.size() == MOST_REPLAYS) {
                collect();
            }
            replays.put(firstTick, new Replay(context.timeline.reserve(steps), steps));
        }
        rearm(slots);
    }

    /** Where a launch that carries this tick comes among the script's work. */
    private long actualTick(long tick) {
        Map.Entry<Long, Replay> graph = replays.floorEntry(tick);
        return graph != null && tick - graph.getKey() < graph.getValue().steps()
                ? graph.getValue().firstTick() + tick - graph.getKey()
                : tick;
    }

    static long offsetOf(long slot) {
        return (long) Long.numberOfTrailingZeros(slot) * SLOT_BYTES;
    }

    /** What a launch passes as its number, from which its kernel and its tick are found again. */
    static long launchNumber(long tick, int kernelId) {
        return tick * KernelTable.IDS + kernelId;
    }

    /** Raises the first fault in these slots up to the tick. The launches in question have finished. */
    void raise(long slots, long tick) {
        raise(slots, tick, null);
    }

    /** For a read that has just cleared the slots from {@code source}, which gets them back if its fault is kept. */
    void raise(long slots, long tick, @Nullable Allocation source) {
        if ((slots & armed) != 0 && anyFilled(slots)) {
            collect();
        }
        GlebaError error = take(slots, tick);
        if (error == null) {
            return;
        }
        if (source != null && pending.stream().anyMatch(fault -> fault.error() == error)) {
            source.suspect(slots);
        }
        throw error;
    }

    void raiseAny() {
        GlebaError error = takeAny();
        if (error != null) {
            throw error;
        }
    }

    @Nullable
    GlebaError takeAny() {
        collect();
        return take(-1L, Long.MAX_VALUE);
    }

    private boolean anyFilled(long slots) {
        MemorySegment records = table == null ? MemorySegment.NULL : table.read(TABLE_BYTES);
        for (long rest = slots & armed; rest != 0; rest &= rest - 1) {
            if (records.get(JAVA_INT, offsetOf(rest) + FaultRecord.SITE) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Moves all records to the host. It waits for all work first, as a running kernel's record may be half written. */
    void collect() {
        if (armed == 0 || table == null) {
            return;
        }
        context.timeline.finish();
        MemorySegment records = table.read(TABLE_BYTES);
        int before = pending.size();
        for (; armed != 0; armed &= armed - 1) {
            MemorySegment record = records.asSlice(offsetOf(armed), SLOT_BYTES);
            if (record.get(JAVA_INT, FaultRecord.SITE) != 0) {
                long launch = record.get(JAVA_LONG, FaultRecord.LAUNCH);
                Program program = context.kernels.program((int) (launch % KernelTable.IDS));
                pending.add(new Pending(
                        Long.lowestOneBit(armed), actualTick(launch / KernelTable.IDS), explain(program, record)));
            }
        }
        replays.clear();
        if (pending.size() > before) {
            table.clear(TABLE_BYTES);
        }
    }

    /**
     * Later faults that the same read depends on are often the first one's consequences, and go with it. An onlooker
     * takes none away.
     */
    private @Nullable GlebaError take(long slots, long tick) {
        Pending first = null;
        for (int i = pending.size() - 1; i >= 0; i--) {
            Pending fault = pending.get(i);
            if (fault.precedes(slots, tick) && (first == null || fault.tick() < first.tick())) {
                first = fault;
            }
        }
        if (first != null && !context.settings.onlooker().getAsBoolean()) {
            pending.removeIf(fault -> fault.precedes(slots, tick));
        }
        return first == null ? null : first.error();
    }

    private static GlebaError explain(Program program, MemorySegment record) {
        Site site = program.sites().get(record.get(JAVA_INT, FaultRecord.SITE) - 1);
        String where = " in kernel " + program.kernel().name() + ", thread " + thread(record);
        if (site instanceof Site.LoopLimit limit) {
            return new GlebaError(
                    ErrorKind.DEVICE,
                    "the driver cut a loop short in kernel " + program.kernel().name() + ", whose results are wrong",
                    "it allows a thread's loops about " + limit.rounds()
                            + " rounds in all: share the work among more threads or launches, or use another device");
        } else if (site instanceof Site.Bounds bounds) {
            long index = record.get(JAVA_LONG, FaultRecord.INDEX);
            String array = bounds.rank() == 1 ? bounds.array() : "axis " + bounds.axis() + " of " + bounds.array();
            return new GlebaError(
                    ErrorKind.INDEX,
                    "index " + (bounds.unsigned() ? Long.toUnsignedString(index) : Long.toString(index))
                            + " is out of range for " + array + " (length " + record.get(JAVA_LONG, FaultRecord.LENGTH)
                            + ")" + where,
                    index < 0 && !bounds.unsigned()
                            ? "in a kernel, a negative index does not count from the end"
                            : "launch fewer threads, or test the index first",
                    site.place());
        }
        return new GlebaError(ErrorKind.VALUE, ((Site.Arithmetic) site).problem() + where, null, site.place());
    }

    private static String thread(MemorySegment record) {
        int[] id = record.asSlice(FaultRecord.THREAD, 3L * Integer.BYTES).toArray(JAVA_INT);
        if (id[1] == 0 && id[2] == 0) {
            return Integer.toString(id[0]);
        }
        return "[" + id[0] + ", " + id[1] + (id[2] == 0 ? "" : ", " + id[2]) + "]";
    }

    void close() {
        if (table != null) {
            table.close();
        }
    }
}
