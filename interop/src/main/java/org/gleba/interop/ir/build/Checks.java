package org.gleba.interop.ir.build;

import java.util.List;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Const;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Site;
import org.gleba.interop.ir.Stmt;

/** Guards what can fail as a kernel runs. */
public final class Checks {
    private final Builder builder;
    private final boolean enabled;

    /** Without {@code enabled} nothing is reported, and indices are trusted. */
    public Checks(Builder builder, boolean enabled) {
        this.builder = builder;
        this.enabled = enabled;
    }

    boolean enabled() {
        return enabled;
    }

    /** Runs {@code body} if {@code index} lies in {@code 0..extent}, and otherwise gives the results zeros. */
    public void inBounds(Expr index, Expr extent, Site.Bounds site, List<Var> results, Runnable body) {
        if (!enabled) {
            body.run();
            return;
        }
        Scalar unsigned = Math.max(index.type().size(), extent.type().size()) > Integer.BYTES ? Scalar.U64 : Scalar.U32;
        Expr inside = Folding.apply(Op.LT, Exprs.cast(unsigned, index), Exprs.cast(unsigned, extent));
        guard(inside, body, () -> builder.fault(site, index, extent), results);
    }

    /** Runs {@code body} if {@code condition} holds, and otherwise gives the results zeros. */
    public void require(Expr condition, Site.Arithmetic site, List<Var> results, Runnable body) {
        Runnable report = enabled ? () -> builder.fault(site, Exprs.i32(0), Exprs.i32(0)) : () -> {};
        guard(condition, body, report, results);
    }

    private void guard(Expr condition, Runnable body, Runnable report, List<Var> results) {
        if (condition.equals(Exprs.TRUE)) {
            body.run();
            return;
        }
        Runnable clear = () -> results.forEach(result -> builder.assign(result, new Const(result.type(), 0)));
        List<Stmt> then = builder.capture(condition.equals(Exprs.FALSE) ? clear : body);
        List<Stmt> otherwise = builder.capture(() -> {
            report.run();
            clear.run();
        });
        builder.add(new Stmt.If(condition, then, otherwise));
    }
}
