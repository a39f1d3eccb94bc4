package org.gleba.interop.cpu;

import java.util.Arrays;
import org.gleba.interop.backend.Doorbell;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.backend.KernelFacts;
import org.gleba.interop.backend.Supervisor;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;

/** A compiled kernel. The items of its launches are blocks if it is cooperative, else threads. */
final class CpuKernel implements DriverKernel {
    /** In units of {@link CodeSize}: roughly the work that takes as long as waking a helper. */
    private static final long WORTH_SHARING = 1 << 21;

    private static final int CHUNKS_PER_CORE = 64;
    private static final int MAX_CHUNK_THREADS = 1 << 17;
    /** More than could ever run, and far from overflow. */
    private static final long MAX_ITEMS = 1L << 62;
    /** The JIT counts calls, so the first rows are cut short to have them compiled sooner. */
    private static final int WARM_UP_CALLS = 6000;

    private static final int WARM_UP_ROW = 128;

    private final String name;
    private final Workers workers;
    private final Supervisor supervisor;
    private final Doorbell doorbell;
    /** Whether it pays for its steps. Only the launching thread can, so it then runs alone. */
    private final boolean metered;

    private final Layout layout;
    private final Code[] phases;
    private final KernelFacts facts;
    private final long threadCost;
    private final boolean mayAwaitBlocks;
    /** Threads race to count, and it does not matter who wins. */
    private int calls;

    CpuKernel(Kernel kernel, Workers workers, Supervisor supervisor) {
        this.name = kernel.name();
        this.workers = workers;
        this.supervisor = supervisor;
        doorbell = supervisor.doorbell();
        metered = supervisor.isMetering();
        CodeSize sizes = new CodeSize();
        Phases split = PhaseSplitter.split(kernel.body(), sizes);
        layout = new Layout(kernel, split, metered);
        phases = new Code[split.list().size()];
        for (int number = 0; number < phases.length; number++) {
            phases[number] = PhaseCompiler.compile(name, layout, split, number);
        }
        facts = new CpuKernelFacts(kernel.bytesIn(Memory.Space.SHARED), kernel.bytesIn(Memory.Space.PRIVATE));
        threadCost = sizes.cost(kernel.body(), WORTH_SHARING);
        mayAwaitBlocks = layout.cooperative() && Trees.any(kernel.body(), Stmt.Fence.class::isInstance);
    }

    @Override
    public int maxBlock() {
        return CpuDevice.MAX_BLOCK;
    }

    @Override
    public KernelFacts facts() {
        return facts;
    }

    @Override
    public void launch(long stream, Geometry geometry, long[] words) {
        int itemThreads = layout.cooperative() ? geometry.threadsPerBlock() : 1;
        long items = items(geometry);
        long leastChunk = Math.ceilDiv(WORTH_SHARING, threadCost * itemThreads);
        Thread caller = Thread.currentThread();
        supervisor.poll();
        Frame frame = workers.frame();
        frame.answerTo(supervisor, doorbell);
        try {
            if (metered || items <= leastChunk || workers.cores() == 1) {
                run(geometry, words, caller, 0, items);
            } else {
                long share = Math.min(items / workers.cores() / CHUNKS_PER_CORE, MAX_CHUNK_THREADS / itemThreads);
                long chunk = mayAwaitBlocks ? 1 : Math.max(Math.ceilDiv(leastChunk, 4), share);
                new SharedLaunch(this, workers, geometry, words, items, chunk).complete();
            }
        } catch (IndexOutOfBoundsException _) {
            throw new GlebaError(ErrorKind.DEVICE, "kernel " + name + " used an address that does not exist");
        } catch (OutOfMemoryError _) {
            throw new GlebaError(ErrorKind.MEMORY, "there is no room for the variables of kernel " + name);
        } finally {
            frame.dismiss();
        }
        if (caller.isInterrupted()) {
            supervisor.poll();
            throw new GlebaError(ErrorKind.DEVICE, "kernel " + name + " was interrupted");
        }
    }

    /** The classes are unloaded once nothing refers to this object. */
    @Override
    public void close() {}

    /** Runs a range of a launch's items on the current thread. */
    void run(Geometry geometry, long[] words, Thread caller, long first, long end) {
        Frame frame = workers.frame();
        frame.prepare(layout, geometry, words, caller);
        if (layout.cooperative()) {
            runBlocks(frame, geometry, first, end);
        } else {
            runRows(frame, geometry, first, end);
        }
    }

    private long items(Geometry geometry) {
        long items = 1;
        for (int axis = 0; axis < 3; axis++) {
            int count = layout.cooperative() ? geometry.grid(axis) : geometry.threads(axis);
            items = (double) items * count > MAX_ITEMS ? MAX_ITEMS : items * count;
        }
        return items;
    }

    private void runBlocks(Frame frame, Geometry geometry, long first, long end) {
        int threads = geometry.threadsPerBlock();
        for (long block = first; block < end && !frame.mustStop(); block++) {
            long rest = block;
            for (int axis = 0; axis < 3; axis++) {
                int id = (int) (rest % geometry.grid(axis));
                rest /= geometry.grid(axis);
                frame.set(Coordinate.BLOCK_ID, axis, id);
                frame.set(Coordinate.GLOBAL_ID, axis, id * geometry.block(axis));
            }
            Arrays.fill(frame.phases, 0, threads, 0);
            runPhases(frame, 0, threads);
        }
    }

    private void runRows(Frame frame, Geometry geometry, long first, long end) {
        long row = first / geometry.x();
        int x = (int) (first - row * geometry.x());
        int y = (int) (row % geometry.y());
        int z = (int) (row / geometry.y());
        long left = end - first;
        while (left > 0 && !frame.mustStop()) {
            int count = (int) Math.min(left, Math.min(geometry.x() - x, longestRun()));
            frame.set(Coordinate.GLOBAL_ID, 1, y);
            frame.set(Coordinate.GLOBAL_ID, 2, z);
            runPhases(frame, x, x + count);
            left -= count;
            x += count;
            if (x == geometry.x()) {
                x = 0;
                if (++y == geometry.y()) {
                    y = 0;
                    z++;
                }
            }
        }
    }

    private int longestRun() {
        if (layout.threadByThread()) {
            return 1;
        } else if (calls < WARM_UP_CALLS) {
            calls++;
            return WARM_UP_ROW;
        }
        return MAX_CHUNK_THREADS;
    }

    private void runPhases(Frame frame, int from, int to) {
        int phase = 0;
        do {
            if (metered) {
                frame.spend(to - from);
            }
            phase = phases[phase].run(frame, from, to);
        } while (phase != Code.DONE && !frame.mustStop());
    }
}
