package org.gleba.interop.ir.template;

import java.util.List;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.Builder;

/** Computes one element from the operands' elements at its place. Equal functions must generate the same code. */
public interface ElementFunction {
    /** The kernel's name. */
    String name();

    /** The types of the scalars that each launch supplies. */
    default List<Scalar> valueTypes() {
        return List.of();
    }

    /** Gives the leaves of the result. It may be called several times for one kernel. */
    List<Expr> apply(Builder builder, Inputs inputs);

    /**
     * @param elements the leaves of each operand's element
     * @param index the element's place in C order, an {@code i64}
     */
    record Inputs(List<List<Expr>> elements, List<Expr> values, Expr index) {}
}
