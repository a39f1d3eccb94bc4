package org.gleba.interop.gpu;

import java.util.List;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Geometry;
import org.jspecify.annotations.Nullable;

/**
 * How many threads a launch asks for.
 *
 * @param count threads in all; or blocks, where {@code inBlocks}
 * @param block null leaves the choice to the runtime
 */
public record LaunchSize(
        Extent count, boolean inBlocks, @Nullable Extent block) {
    private static final int USUAL_BLOCK = 256;
    /** Rows of this many neighbours make whole memory transactions, and leave a 2-D block room for several rows. */
    private static final int USUAL_WIDTH = 64;

    /** A size on three axes, none negative. */
    public record Extent(long x, long y, long z) {
        long get(int axis) {
            return axis == 0 ? x : axis == 1 ? y : z;
        }

        @Override
        public String toString() {
            return y == 1 && z == 1 ? Long.toString(x) : "[" + x + ", " + y + (z == 1 ? "" : ", " + z) + "]";
        }
    }

    public static LaunchSize threads(long x, long y) {
        return new LaunchSize(new Extent(x, y, 1), false, null);
    }

    public static LaunchSize blocks(long count, int block) {
        return new LaunchSize(new Extent(count, 1, 1), true, new Extent(block, 1, 1));
    }

    /** For a kernel that was compiled for one shape of block, or for any if {@code required} is empty. */
    LaunchSize withBlockOf(String kernel, List<Integer> required) {
        if (required.isEmpty()) {
            return this;
        }
        Extent only = new Extent(required.get(0), required.get(1), required.get(2));
        if (block != null && !block.equals(only)) {
            throw new GlebaError(
                    ErrorKind.VALUE, "kernel " + kernel + " was compiled for block " + only + ", not " + block);
        }
        return new LaunchSize(count, inBlocks, only);
    }

    /** Null where there is no work. {@code maxBlock} is the kernel's limit, which may be below the device's. */
    @Nullable
    Geometry resolve(String kernel, boolean wholeBlocks, DeviceInfo device, int maxBlock) {
        if (block != null) {
            checkBlock(block, kernel, device, maxBlock);
        }
        if (count.x() == 0 || count.y() == 0 || count.z() == 0) {
            return null;
        }
        for (int axis = 0; axis < 3; axis++) {
            checkAxis(count.get(axis));
        }
        Extent chosen = block != null ? block : chooseBlock(wholeBlocks, device, Math.min(maxBlock, USUAL_BLOCK));
        int[] threads = new int[3];
        for (int axis = 0; axis < 3; axis++) {
            threads[axis] = checkAxis(count.get(axis) * (inBlocks ? chosen.get(axis) : 1));
            if (wholeBlocks && threads[axis] % chosen.get(axis) != 0) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "block " + chosen + " does not divide the " + count + " threads of kernel " + kernel,
                        "this kernel runs in whole blocks: launch with grid: and test the index");
            }
        }
        return new Geometry(threads[0], threads[1], threads[2], (int) chosen.x(), (int) chosen.y(), (int) chosen.z());
    }

    private static int checkAxis(long threads) {
        if (threads > Integer.MAX_VALUE) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a launch has at most " + Integer.MAX_VALUE + " threads on an axis, not " + threads,
                    "global_id is an i32: use two axes, or a loop in each thread");
        }
        return (int) threads;
    }

    static void checkBlock(Extent block, String kernel, DeviceInfo device, int maxBlock) {
        if (block.x() == 0 || block.y() == 0 || block.z() == 0) {
            throw new GlebaError(ErrorKind.VALUE, "block " + block + " has no threads");
        }
        boolean fits = true;
        for (int axis = 0; axis < 3; axis++) {
            fits &= block.get(axis) <= device.maxBlockShape().get(axis);
        }
        if (!fits || block.x() * block.y() * block.z() > maxBlock) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "block " + block + " is too large for kernel " + kernel,
                    "here a block has at most " + maxBlock + " threads, and at most " + device.maxBlockShape()
                            + " on its axes");
        }
    }

    private Extent chooseBlock(boolean wholeBlocks, DeviceInfo device, int budget) {
        if (inBlocks) {
            return new Extent(1, 1, 1);
        }
        long[] sides = new long[3];
        long left = budget;
        for (int axis = 0; axis < 3; axis++) {
            long most = Math.min(left, device.maxBlockShape().get(axis));
            if (axis == 0
                    && count.y() >= budget / USUAL_WIDTH
                    && !device.target().cpuLike()) {
                most = Math.min(most, USUAL_WIDTH);
            }
            sides[axis] = wholeBlocks ? largestDivisor(count.get(axis), most) : cover(count.get(axis), most);
            left /= sides[axis];
        }
        // A line of threads keeps one block size whatever its length, as some drivers compile anew for each.
        boolean line = count.y() == 1 && count.z() == 1;
        return line && !wholeBlocks
                ? new Extent(Math.min(budget, device.maxBlockShape().getFirst()), 1, 1)
                : new Extent(sides[0], sides[1], sides[2]);
    }

    /** The least power of two that covers the count, within the limit. */
    static long cover(long threads, long most) {
        return Math.min(most, threads <= 1 ? 1 : Long.highestOneBit(threads - 1) << 1);
    }

    private static long largestDivisor(long threads, long most) {
        long divisor = Math.min(threads, most);
        while (threads % divisor != 0) {
            divisor--;
        }
        return divisor;
    }
}
