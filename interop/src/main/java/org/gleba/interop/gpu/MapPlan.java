package org.gleba.interop.gpu;

import java.util.Arrays;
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
    private final Placement[] placements;
    private final LoadedKernel kernel;
    private final LaunchSize size;
    private final long[] layoutValues;
    private final int lead;

    private record Key(ElementFunction function, Layout layout) {}

    private MapPlan(ElementFunction function, Buffer[] operands) {
        this.function = function;
        placements = new Placement[operands.length];
        Arrays.setAll(placements, i -> operands[i].placement);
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
        int lead = WarpRows.lead(operands[0]);
        int hash = function.hashCode() + Long.hashCode(operands[0].size()) + lead;
        for (Buffer operand : operands) {
            hash = 31 * hash + (int) (operand.offset & ALIGNMENT_MASK) + (operand.isContiguous() ? 0 : 1);
        }
        @Nullable MapPlan[] plans = operands[0].context().mapPlans;
        int place = (hash ^ (hash >>> Byte.SIZE)) & (REMEMBERED - 1);
        MapPlan plan = plans[place];
        if (plan == null || plan.lead != lead || !plan.fits(function, operands)) {
            plan = new MapPlan(function, operands);
            plans[place] = plan;
        }
        return plan;
    }

    private boolean fits(ElementFunction other, Buffer[] operands) {
        boolean fits = (other == function || other.equals(function)) && operands.length == placements.length;
        for (int i = 0; fits && i < operands.length; i++) {
            Placement given = operands[i].placement;
            Placement known = placements[i];
            fits = given == known
                    || (((given.offset ^ known.offset) & ALIGNMENT_MASK) == 0 && given.isLaidOutAs(known));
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
