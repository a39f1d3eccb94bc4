package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.BufferType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.template.Layout;

/** How a template walks buffers of one shape: the {@link Layout} to compile for, and the numbers to launch with. */
final class Traversal {
    /** The most elements for which a template counts in 32 bits, with room to step past the end. */
    static final long MOST_ELEMENTS = 1L << 30;

    final Iteration iteration;
    final Layout layout;

    Traversal(Buffer[] operands) {
        this(operands, Iteration.over(operands), false);
    }

    /** With {@code wholeGroups}, a row may not end in the middle of a group of lanes. */
    Traversal(Buffer[] operands, Iteration iteration, boolean wholeGroups) {
        this.iteration = iteration;
        List<Layout.Operand> described = new ArrayList<>(operands.length);
        boolean wide = operands[0].size() > MOST_ELEMENTS || iteration.rows() > MOST_ELEMENTS;
        for (int i = 0; i < operands.length; i++) {
            long step = iteration.stride(i, iteration.rank() - 1);
            described.add(new Layout.Operand(
                    operands[i].dtype(), step == 0 ? Layout.Step.ZERO : step == 1 ? Layout.Step.ONE : Layout.Step.ANY));
            wide |= operands[i].type().reach() != BufferType.Reach.NARROW;
        }
        int lanes = lanes(operands);
        layout = new Layout(
                described, iteration.rank(), wholeGroups && iteration.columns() % lanes != 0 ? 1 : lanes, wide);
    }

    private int lanes(Buffer[] operands) {
        if (!operands[0].context().target().hidesLatency()) {
            return 1;
        }
        int widest = 1;
        for (Buffer operand : operands) {
            if (!(operand.dtype() instanceof Scalar)) {
                return 1;
            }
            widest = Math.max(widest, operand.dtype().size());
        }
        int lanes = Stmt.Load.MAX_BYTES / widest;
        int last = iteration.rank() - 1;
        for (int i = 0; i < operands.length; i++) {
            long step = iteration.stride(i, last);
            long misalignment = operands[i].offset / operands[i].dtype().size();
            for (int axis = 0; axis < last; axis++) {
                misalignment |= iteration.extent(axis) > 1 ? iteration.stride(i, axis) : 0;
            }
            if (step != 0 && (step != 1 || misalignment % lanes != 0)) {
                return 1;
            }
        }
        return lanes;
    }

    /** The layout's values, followed by the function's {@code own}. */
    long[] values(long[] own) {
        long[] values = new long[layout.valueCount() + own.length];
        for (int axis = 0; axis < layout.rank(); axis++) {
            values[layout.extentValue(axis)] = iteration.extent(axis);
            for (int operand = 0; operand < layout.operands().size(); operand++) {
                values[layout.strideValue(operand, axis)] = iteration.stride(operand, axis);
            }
        }
        System.arraycopy(own, 0, values, layout.valueCount(), own.length);
        return values;
    }
}
