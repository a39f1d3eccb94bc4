package org.gleba.interop.ir.template;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.VectorType;
import org.gleba.interop.ir.build.Builder;

/** Unchecked loads and stores of whole elements, as wide as their alignment allows. */
final class Elements {

    private Elements() {}

    /** The leaves of {@code count} neighbouring elements. More than one must be scalars, aligned to their total. */
    static List<Expr> load(Builder builder, Memory memory, Expr index, int count) {
        List<Expr> values = new ArrayList<>();
        int group = groupSize(memory.element(), count);
        List<DType.Leaf> leaves = memory.element().leaves();
        for (int first = 0; first < leaves.size() * count; first += group) {
            DType.Leaf leaf = leaves.get(first);
            List<Var> targets = new ArrayList<>();
            for (int lane = 0; lane < group; lane++) {
                targets.add(builder.variable(memory.name(), leaf.type()));
            }
            builder.add(new Stmt.Load(targets, new Address(memory, index, leaf.offset())));
            values.addAll(targets);
        }
        return values;
    }

    static void store(Builder builder, Memory memory, Expr index, List<Expr> values) {
        List<DType.Leaf> leaves = memory.element().leaves();
        int group = groupSize(memory.element(), values.size() / leaves.size());
        for (int first = 0; first < values.size(); first += group) {
            Address address = new Address(memory, index, leaves.get(first).offset());
            builder.add(new Stmt.Store(address, List.copyOf(values.subList(first, first + group))));
        }
    }

    private static int groupSize(DType element, int count) {
        if (element instanceof VectorType vector && vector.lanes() != 3) {
            return Math.min(
                    vector.lanes(), Stmt.Load.MAX_BYTES / vector.element().size());
        }
        return count;
    }
}
