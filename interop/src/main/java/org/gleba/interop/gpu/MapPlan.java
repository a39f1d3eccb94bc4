package org.gleba.interop.gpu;

import java.util.Arrays;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.template.ElementFunction;
import org.gleba.interop.ir.template.Layout;
import org.gleba.interop.ir.template.MapTemplate;
import org.jspecify.annotations.Nullable;

/** The launch of an element function on operands that are laid out in one way. A loop makes it once. */
final class MapPlan {
    /** How many plans a context remembers; a power of two. */
    static final int REMEMBERED = 256;

    private static final long ALIGNMENT_MASK = 15;

    private final ElementFunction function;
    private final long[] shape;
    private final DType[] dtypes;
    private final long[][] strides;
    private final long[] alignments;
    private final LoadedKernel kernel;
    private final LaunchSize size;
    private final long[] layoutValues;
    private final int lead;

    private record Key(ElementFunction function, Layout layout) {}

    private MapPlan(ElementFunction function, Buffer[] operands) {
        this.function = function;
        shape = operands[0].shape;
        dtypes = new DType[operands.length];
        strides = new long[operands.length][];
        alignments = new long[operands.length];
        for (int i = 0; i < operands.length; i++) {
            dtypes[i] = operands[i].dtype();
            strides[i] = operands[i].strides;
            alignments[i] = operands[i].offset & ALIGNMENT_MASK;
        }
        DeviceContext context = operands[0].context();
        Traversal traversal = new Traversal(operands);
        Layout layout = traversal.layout;
        kernel = context.shared(
                new Key(function, layout),
                LoadedKernel.class,
                () -> context.load(MapTemplate.build(function, layout, context.target())));
        Iteration walk = traversal.iteration;
        layoutValues = traversal.values(new long[0]);
        lead = WarpRows.lead(operands[0]);
        int each = MapTemplate.columnsPerThread(layout, context.target());
        long threads = Math.ceilDiv(walk.columns(), each);
        if (each > layout.lanes() && WarpRows.suit(operands[0])) {
            layoutValues[Layout.LEAD] = lead;
            threads = WarpRows.whole(Math.ceilDiv(lead + walk.columns(), each));
        }
        size = LaunchSize.threads(threads, walk.rows());
    }

    /** The operands have one shape. A race between threads only makes a plan twice. */
    static MapPlan of(ElementFunction function, Buffer[] operands) {
        int hash = function.hashCode() + Long.hashCode(operands[0].size()) + WarpRows.lead(operands[0]);
        for (Buffer operand : operands) {
            hash = 31 * hash + (int) (operand.offset & ALIGNMENT_MASK) + (operand.isContiguous() ? 0 : 1);
        }
        @Nullable MapPlan[] plans = operands[0].context().mapPlans;
        int place = (hash ^ (hash >>> Byte.SIZE)) & (REMEMBERED - 1);
        MapPlan plan = plans[place];
        if (plan == null || !plan.fits(function, operands)) {
            plan = new MapPlan(function, operands);
            plans[place] = plan;
        }
        return plan;
    }

    private boolean fits(ElementFunction other, Buffer[] operands) {
        boolean fits = (other == function || other.equals(function))
                && operands.length == dtypes.length
                && lead == WarpRows.lead(operands[0])
                && Arrays.equals(shape, operands[0].shape);
        for (int i = 0; fits && i < operands.length; i++) {
            Buffer operand = operands[i];
            fits = (operand.offset & ALIGNMENT_MASK) == alignments[i]
                    && operand.dtype().equals(dtypes[i])
                    && Arrays.equals(operand.strides, strides[i]);
        }
        return fits;
    }

    void launch(Buffer[] operands, long[] own, long firstIndex, Stream stream) {
        long[] values = layoutValues;
        if (own.length > 0 || firstIndex != 0) {
            values = Arrays.copyOf(layoutValues, layoutValues.length + own.length);
            values[Layout.FIRST_INDEX] = firstIndex;
            System.arraycopy(own, 0, values, layoutValues.length, own.length);
        }
        kernel.launch(operands, values, size, stream);
    }
}
