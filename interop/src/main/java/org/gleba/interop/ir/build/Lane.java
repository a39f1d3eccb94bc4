package org.gleba.interop.ir.build;

import java.util.List;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Site;
import org.gleba.interop.ir.VectorType;

/** The lane of a vector that an index picks as the kernel runs. */
public record Lane(Builder builder, Checks checks, Location vector, Expr index, Site.Bounds site) implements Location {
    private VectorType vectorType() {
        return (VectorType) vector.type();
    }

    @Override
    public DType type() {
        return vectorType().element();
    }

    @Override
    public Value.Typed read() {
        List<Expr> lanes = vector.read().leaves();
        Var result = builder.variable("lane", vectorType().element());
        checks.inBounds(index, Exprs.i32(lanes.size()), site, List.of(result), () -> {
            Expr picked = lanes.getLast();
            for (int lane = lanes.size() - 2; lane >= 0; lane--) {
                picked = Exprs.select(Folding.apply(Op.EQ, index, lane), lanes.get(lane), picked);
            }
            builder.assign(result, picked);
        });
        return Value.of(result);
    }

    @Override
    public void write(Value.Typed value) {
        Value.Typed stored = value.frozen(builder, "t");
        Expr picked = builder.freeze("index", index);
        checks.inBounds(picked, Exprs.i32(vectorType().lanes()), site, List.of(), () -> {
            for (int lane = 0; lane < vectorType().lanes(); lane++) {
                Location target = vector.part(Part.lane(vectorType(), lane));
                builder.when(Folding.apply(Op.EQ, picked, lane), () -> target.write(stored));
            }
        });
    }

    @Override
    public Location part(Part part) {
        throw new IllegalStateException("a lane has no parts");
    }

    @Override
    public Location frozen() {
        return new Lane(builder, checks, vector.frozen(), builder.freeze("index", index), site);
    }
}
