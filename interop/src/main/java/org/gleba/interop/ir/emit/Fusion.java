package org.gleba.interop.ir.emit;

import java.util.List;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Apply;
import org.gleba.interop.ir.Op;

/** Fuses a float product into the sum or difference that takes it, as a C compiler does unasked. */
final class Fusion {
    private Fusion() {}

    static Apply of(Apply sum) {
        if (sum.op() != Op.ADD && sum.op() != Op.SUB) {
            return sum;
        }
        boolean subtracts = sum.op() == Op.SUB;
        Expr left = sum.operands().getFirst();
        Expr right = sum.operands().getLast();
        if (right instanceof Apply product && product.op() == Op.MUL) {
            return fused(
                    negated(subtracts, product.operands().getFirst()),
                    product.operands().getLast(),
                    left);
        } else if (left instanceof Apply product && product.op() == Op.MUL) {
            return fused(product.operands().getFirst(), product.operands().getLast(), negated(subtracts, right));
        }
        return sum;
    }

    private static Apply fused(Expr a, Expr b, Expr addend) {
        return new Apply(a.type(), Op.FMA, List.of(a, b, addend));
    }

    private static Expr negated(boolean wanted, Expr value) {
        return wanted ? new Apply(value.type(), Op.NEG, List.of(value)) : value;
    }
}
