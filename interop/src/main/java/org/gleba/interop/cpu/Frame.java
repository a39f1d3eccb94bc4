package org.gleba.interop.cpu;

import java.lang.classfile.TypeKind;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.gleba.interop.backend.Doorbell;
import org.gleba.interop.backend.Supervisor;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Geometry;
import org.jspecify.annotations.Nullable;

/** What one Java thread keeps in order to run kernels. Generated code reads the fields by name. */
final class Frame {
    long[] words = {};
    /** The thread that launched, whose interruption stops the kernel. */
    Thread caller = Thread.currentThread();
    /** By {@link #slot}. In a cooperative kernel the global id is that of the block's first thread. */
    final int[] positions = new int[Coordinate.values().length * 3];
    /** Each thread's local id on x, then on y, then on z. */
    final int[] localIds = new int[3 * CpuDevice.MAX_BLOCK];
    /** The phase that each thread of the block runs next. */
    final int[] phases = new int[CpuDevice.MAX_BLOCK];

    // The variables that live from one phase to another.
    int[] ints = {};
    long[] longs = {};
    float[] floats = {};
    double[] doubles = {};

    /** The address of the shared arrays, after which come each thread's private ones. */
    long scratch;

    private Supervisor supervisor = Supervisor.NONE;
    private Doorbell doorbell = new Doorbell();
    private @Nullable RuntimeException stop;
    private int unpaidSteps;
    private MemorySegment scratchOwner = MemorySegment.NULL;
    private Geometry numbered = new Geometry(1, 1, 1, 1, 1, 1);

    static int slot(Coordinate coordinate, int axis) {
        return coordinate.ordinal() * 3 + axis;
    }

    void prepare(Layout layout, Geometry geometry, long[] launchWords, Thread launcher) {
        words = launchWords;
        caller = launcher;
        for (int axis = 0; axis < 3; axis++) {
            set(Coordinate.BLOCK_SIZE, axis, geometry.block(axis));
            set(Coordinate.GLOBAL_SIZE, axis, geometry.threads(axis));
        }
        if (layout.cooperative()) {
            numberThreads(geometry);
        }
        reserve(layout.saved());
        long bytes = layout.scratchBytes(geometry);
        if (scratchOwner.byteSize() < bytes) {
            scratchOwner = Arena.ofAuto().allocate(bytes, NativeHeap.ALIGNMENT);
            scratch = scratchOwner.address();
        }
    }

    /** For the launching thread, until {@link #dismiss}. */
    void answerTo(Supervisor launchers, Doorbell bell) {
        supervisor = launchers;
        doorbell = bell;
        unpaidSteps = 0;
    }

    /** Throws what a poll during the launch threw. */
    void dismiss() {
        supervisor = Supervisor.NONE;
        RuntimeException thrown = stop;
        if (thrown != null) {
            stop = null;
            boolean _ = Thread.interrupted();
            throw thrown;
        }
    }

    void answerDoorbell() {
        if (doorbell.hasRung()) {
            poll();
        }
    }

    boolean mustStop() {
        answerDoorbell();
        return caller.isInterrupted();
    }

    private void poll() {
        try {
            supervisor.poll();
        } catch (RuntimeException thrown) {
            stop = thrown;
            // That is what stops the helpers.
            Thread.currentThread().interrupt();
        }
    }

    /** Counts a metered kernel's threads and the rounds of its loops. */
    void spend(int steps) {
        unpaidSteps += steps;
        while (unpaidSteps >= Supervisor.STEPS_PER_CHARGE) {
            unpaidSteps -= Supervisor.STEPS_PER_CHARGE;
            supervisor.charge();
        }
    }

    void set(Coordinate coordinate, int axis, int value) {
        positions[slot(coordinate, axis)] = value;
    }

    private void numberThreads(Geometry geometry) {
        int width = geometry.blockX();
        int height = geometry.blockY();
        if (width == numbered.blockX() && height == numbered.blockY() && geometry.blockZ() == numbered.blockZ()) {
            return;
        }
        numbered = geometry;
        for (int thread = 0; thread < geometry.threadsPerBlock(); thread++) {
            localIds[thread] = thread % width;
            localIds[CpuDevice.MAX_BLOCK + thread] = thread / width % height;
            localIds[2 * CpuDevice.MAX_BLOCK + thread] = thread / width / height;
        }
    }

    private void reserve(SavedVariables saved) {
        if (ints.length < saved.length(TypeKind.INT)) {
            ints = new int[saved.length(TypeKind.INT)];
        }
        if (longs.length < saved.length(TypeKind.LONG)) {
            longs = new long[saved.length(TypeKind.LONG)];
        }
        if (floats.length < saved.length(TypeKind.FLOAT)) {
            floats = new float[saved.length(TypeKind.FLOAT)];
        }
        if (doubles.length < saved.length(TypeKind.DOUBLE)) {
            doubles = new double[saved.length(TypeKind.DOUBLE)];
        }
    }
}
