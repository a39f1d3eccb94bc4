package org.gleba.language.kernel;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Const;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Element;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.build.Folding;
import org.gleba.interop.ir.build.Location;
import org.gleba.interop.ir.build.Tidy;
import org.gleba.interop.ir.build.Value;
import org.jspecify.annotations.Nullable;

/** Emits control flow. A part whose end cannot be reached says so by throwing {@link Jumped}. */
final class Flow {
    private final Builder builder;
    private final BitSet left = new BitSet();
    private int assignments;

    Flow(Builder builder) {
        this.builder = builder;
    }

    private record Region(List<Stmt> statements, boolean completes) {}

    /** The value of a bool that is known while compiling. */
    static @Nullable Boolean known(Value.Typed condition) {
        return condition.expr() instanceof Const constant ? constant.bits() != 0 : null;
    }

    static Value.Typed not(Value.Typed condition) {
        return Value.of(Exprs.not(condition.expr()));
    }

    void assign(Location target, Value.Typed value) {
        if (!(target instanceof Element)) {
            assignments++;
        }
        target.write(value);
    }

    /** Evaluates operands in order, so that none is changed by an assignment in a later one. */
    List<Term> inOrder(int count, IntFunction<Term> operand) {
        List<Term> terms = new ArrayList<>();
        List<Runnable> repairs = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Term term = operand.apply(i);
            terms.add(term);
            if (i < count - 1 && term.canChange()) {
                repairs.add(repair(terms, i));
            }
        }
        repairs.forEach(Runnable::run);
        return terms;
    }

    private Runnable repair(List<Term> terms, int index) {
        Builder.Hole hole = builder.hole();
        int before = assignments;
        return () -> {
            if (assignments != before) {
                hole.fill(() -> terms.set(index, terms.get(index).frozen(builder, "earlier")));
            }
        };
    }

    void branch(Value.Typed condition, Runnable then, Runnable otherwise) {
        Boolean known = known(condition);
        if (known != null) {
            (known ? then : otherwise).run();
            return;
        }
        Region first = region(then);
        Region second = region(otherwise);
        builder.add(new Stmt.If(condition.expr(), first.statements(), second.statements()));
        if (!first.completes() && !second.completes()) {
            throw new Jumped();
        }
    }

    /** {@code left and right}; or, with {@code decisive}, {@code left or right}. */
    Value.Typed shortCircuit(boolean decisive, Value.Typed first, Supplier<Value.Typed> second) {
        Boolean known = known(first);
        if (known != null) {
            return known == decisive ? first : second.get();
        }
        int before = assignments;
        List<Expr> result = new ArrayList<>();
        Region right = region(() -> result.add(second.get().expr()));
        if (right.completes() && assignments == before) {
            List<Stmt> tidied = Tidy.apply(right.statements());
            if (!Trees.any(tidied, statement -> !(statement instanceof Stmt.Assign))) {
                builder.addAll(tidied);
                Expr both = Folding.apply(decisive ? Op.OR : Op.AND, first.expr(), result.getFirst());
                return Value.of(builder.compact(both));
            }
        }
        Var outcome = builder.define(decisive ? "either" : "both", Folding.truth(decisive));
        builder.when(decisive ? Exprs.not(first.expr()) : first.expr(), () -> {
            builder.addAll(right.statements());
            result.forEach(value -> builder.assign(outcome, value));
        });
        return Value.of(outcome);
    }

    /** Adds a block; {@code body} is given the label that leaves it. */
    void block(IntConsumer body) {
        int label = builder.label();
        Region region = region(() -> body.accept(label));
        builder.add(new Stmt.Block(label, region.statements()));
        if (!region.completes() && !left.get(label)) {
            throw new Jumped();
        }
    }

    void leave(int label) {
        left.set(label);
        builder.add(new Stmt.Leave(label));
        throw new Jumped();
    }

    void forever(Runnable body) {
        builder.add(new Stmt.Loop(region(body).statements()));
        throw new Jumped();
    }

    /** Runs a part after which the code goes on even if the part itself does not, such as a counted loop's body. */
    static boolean completes(Runnable body) {
        try {
            body.run();
            return true;
        } catch (Jumped jumped) {
            return false;
        }
    }

    private Region region(Runnable body) {
        boolean[] completes = new boolean[1];
        List<Stmt> statements = builder.capture(() -> completes[0] = completes(body));
        return new Region(statements, completes[0]);
    }
}
