package org.gleba.interop.gpu;

import java.util.Arrays;
import java.util.BitSet;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.template.ElementFunction;
import org.gleba.interop.ir.template.ReduceTemplate;
import org.gleba.interop.ir.template.Reducer;
import org.gleba.interop.ir.template.Reduction;

/** Reduces what an element function gives over some of its axes, in one launch. */
public final class Reductions {
    /** Whole waves, whether the registers let a compute unit hold three, four or six blocks at once. */
    private static final int GPU_BLOCKS_PER_UNIT = 12;

    private static final int CPU_THREADS_PER_UNIT = 8;
    /** The least work that is worth a CPU thread's atomics. */
    private static final int CPU_STRETCH = 1 << 15;
    /** Rows that a CPU thread walks down in one go, few enough to be in the cache for the next column's thread. */
    private static final int CPU_COLUMN_STRETCH = 256;

    private static final int CPU_BLOCK = 64;
    private static final int MOST_SPLITS = 1 << 14;
    private static final int ROW_OF_BLOCKS = 1 << 20;
    /** A stride beyond this costs a memory transaction for each thread, however large it is. */
    private static final long FAR = 32;

    private Reductions() {}

    /**
     * Gives a new buffer of {@code shape} without the reduced {@code axes}.
     *
     * @param element the type of the function's result
     * @param inputs at least one; they are broadcast to the shape
     */
    public static Buffer run(
            Reducer reducer,
            ElementFunction function,
            Scalar element,
            Buffer[] inputs,
            long[] values,
            long[] shape,
            BitSet axes,
            Stream stream) {
        DeviceContext context = inputs[0].context();
        Buffer[] operands = new Buffer[inputs.length];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i].requireUsableIn(context);
            operands[i] = Views.broadcast(inputs[i], shape);
        }
        int[] keptAxes = axesWhere(axes, shape.length, false);
        int[] reducedAxes = axesWhere(axes, shape.length, true);
        if (!reducer.findsPosition()) {
            sortByStride(reducedAxes, operands[0]);
        }
        Iteration kept = Iteration.over(operands, keptAxes);
        Iteration reduced = Iteration.over(operands, reducedAxes);
        long count = Shapes.checkedSize(Shapes.select(shape, reducedAxes));
        if (count == 0 && !reducer.hasIdentity()) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "there are no elements to take the " + reducer.label() + " of, in a buffer of shape "
                            + Shapes.describe(shape));
        }
        Scalar type = reducer.resultType(element, count);
        Buffer result = Buffer.allocateResult(operands, context, type, Shapes.select(shape, keptAxes));
        if (result.size() > 0) {
            boolean wholeGroups = reduced.rank() > 1;
            Traversal traversal = new Traversal(operands, kept.followedBy(reduced), wholeGroups);
            boolean along = result.size() == 1 || distance(reduced, operands) <= distance(kept, operands);
            Reduction reduction = new Reduction(reducer, function, element, type, traversal.layout, kept.rank(), along);
            launch(reduction, operands, result, traversal.values(values), count, stream);
        }
        return result;
    }

    private static int[] axesWhere(BitSet axes, int rank, boolean reduced) {
        int[] chosen = new int[rank];
        int count = 0;
        for (int axis = 0; axis < rank; axis++) {
            if (axes.get(axis) == reduced) {
                chosen[count++] = axis;
            }
        }
        return Arrays.copyOf(chosen, count);
    }

    /** Where the order does not matter, it is the order in memory. */
    private static void sortByStride(int[] axes, Buffer buffer) {
        for (int sorted = 1; sorted < axes.length; sorted++) {
            int axis = axes[sorted];
            int place = sorted;
            for (; place > 0 && Math.abs(buffer.stride(axes[place - 1])) < Math.abs(buffer.stride(axis)); place--) {
                axes[place] = axes[place - 1];
            }
            axes[place] = axis;
        }
    }

    /** How far apart the neighbours on the last axis lie, over all operands. */
    private static long distance(Iteration iteration, Buffer[] operands) {
        long total = 0;
        for (int operand = 0; operand < operands.length; operand++) {
            total += Math.min(FAR, Math.abs(iteration.stride(operand, iteration.rank() - 1)));
        }
        return total;
    }

    private static void launch(
            Reduction reduction, Buffer[] operands, Buffer result, long[] values, long count, Stream stream) {
        DeviceContext context = result.context();
        LoadedKernel kernel = context.shared(
                reduction, LoadedKernel.class, () -> context.load(ReduceTemplate.build(reduction, context.target())));
        DeviceInfo device = context.device().info();
        Schedule schedule = device.target().cpuLike()
                ? forCpu(reduction, result.size(), count, device)
                : forGpu(reduction, result.size(), count, device);
        long splits =
                Math.clamp(schedule.splits(), 1, Math.clamp(Reduction.MOST_PARTIALS / result.size(), 1, MOST_SPLITS));
        long blocks = Math.ceilDiv(result.size(), schedule.resultsPerBlock());
        LaunchSize.Extent grid =
                new LaunchSize.Extent(Math.min(blocks, ROW_OF_BLOCKS), Math.ceilDiv(blocks, ROW_OF_BLOCKS), splits);

        long[] all = Arrays.copyOf(values, values.length + Reduction.Setting.values().length);
        all[values.length + Reduction.Setting.RESULTS.ordinal()] = result.size();
        all[values.length + Reduction.Setting.COUNT.ordinal()] = count;
        all[values.length + Reduction.Setting.SPLITS.ordinal()] = splits;
        all[values.length + Reduction.Setting.ROW_OF_BLOCKS.ordinal()] = ROW_OF_BLOCKS;
        Buffer[] buffers = Arrays.copyOf(operands, operands.length + 2);
        buffers[operands.length] = result;
        // A launch that is not split leaves the scratch alone, and so need not wait for its other users.
        buffers[operands.length + 1] = splits == 1 ? result : context.scratch.forReducing(operands);
        kernel.launch(buffers, all, new LaunchSize(grid, true, schedule.block()), stream);
    }

    private record Schedule(LaunchSize.Extent block, long resultsPerBlock, long splits) {}

    private static Schedule forGpu(Reduction reduction, long results, long count, DeviceInfo device) {
        long rounds = Math.ceilDiv(count, reduction.layout().lanes() * reduction.unrolling(device.target()));
        long threads =
                Long.highestOneBit(Math.min(Reduction.BLOCK, device.target().maxBlock()));
        long wanted = (long) device.computeUnits() * GPU_BLOCKS_PER_UNIT;
        long team;
        if (reduction.alongReduced()) {
            team = LaunchSize.cover(rounds, threads);
        } else {
            long across = results >= wanted * threads / 2 ? threads : LaunchSize.cover(results, FAR);
            team = LaunchSize.cover(rounds, Math.max(1, threads / across));
        }
        long teams = LaunchSize.cover(results, threads / team);
        long splits = Math.min(wanted / Math.ceilDiv(results, teams), rounds / team);
        if (device.target().loopLimit() > 0) {
            // The rest of the limit is for the merging, and for loops in the element's own function.
            splits =
                    Math.max(splits, Math.ceilDiv(rounds / team, device.target().loopLimit() / 8));
        }
        return new Schedule(
                reduction.alongReduced()
                        ? new LaunchSize.Extent(team, teams, 1)
                        : new LaunchSize.Extent(teams, team, 1),
                teams,
                splits);
    }

    private static Schedule forCpu(Reduction reduction, long results, long count, DeviceInfo device) {
        long wanted = (long) device.computeUnits() * CPU_THREADS_PER_UNIT;
        long block = results >= wanted * CPU_BLOCK ? CPU_BLOCK : 1;
        long splits =
                reduction.alongReduced() ? Math.min(wanted / results, count / CPU_STRETCH) : count / CPU_COLUMN_STRETCH;
        return new Schedule(new LaunchSize.Extent(block, 1, 1), block, splits);
    }
}
