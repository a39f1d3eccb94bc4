package org.gleba.language.kernel;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Conversions;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.build.Folding;
import org.gleba.interop.ir.build.Value;
import org.gleba.interop.ir.build.Variable;
import org.gleba.language.syntax.Span;

/** Makes one value of those that the branches of an {@code if}, or the returns of a function, arrive with. */
final class Join {
    private static final int MAX_LITERALS = 64;

    private record Arrival(Term term, Builder.Hole hole) {}

    private final Builder builder;
    private final List<Arrival> arrivals = new ArrayList<>();

    Join(Builder builder) {
        this.builder = builder;
    }

    void arrive(Term term) {
        arrivals.add(new Arrival(term, builder.hole()));
    }

    /** The value after the paths have met. At least one has arrived. */
    Term result(Span span) {
        Arrival first = arrivals.getFirst();
        if (arrivals.size() == 1) {
            List<Term> frozen = new ArrayList<>();
            first.hole().fill(() -> frozen.add(first.term().frozen(builder, "result")));
            return frozen.getFirst();
        }
        List<Value> values = new ArrayList<>();
        boolean same = !first.term().canChange() && !(first.term() instanceof Term.Data);
        boolean lacking = false;
        for (Arrival arrival : arrivals) {
            same &= arrival.term().equals(first.term());
            lacking |= arrival.term() instanceof Term.Nothing;
            if (arrival.term() instanceof Term.Data(Value value)) {
                values.add(value);
            }
        }
        if (same) {
            return first.term();
        } else if (lacking) {
            return new Term.Nothing("something that has a value on only some paths");
        } else if (values.size() < arrivals.size()) {
            throw Errors.at(
                    span,
                    "only a number, vector or struct can be chosen as a kernel runs",
                    "use the buffer, function or string inside each branch instead");
        }
        return new Term.Data(areFewLiterals(values) ? literal(values) : typed(values));
    }

    private Value typed(List<Value> values) {
        Variable result = Variable.declare(builder, "result", Conversions.common(values));
        for (int i = 0; i < values.size(); i++) {
            Value value = values.get(i);
            arrivals.get(i).hole().fill(() -> result.initialize(new Conversions(builder).store(result.type(), value)));
        }
        return result.read();
    }

    private static boolean areFewLiterals(List<Value> values) {
        int count = 0;
        for (Value value : values) {
            if (value instanceof Value.Typed) {
                return false;
            }
            count += value instanceof Value.Choice choice ? choice.count() : 1;
        }
        return count <= MAX_LITERALS;
    }

    /** Literals stay literals: each path only notes which one it has. */
    private Value literal(List<Value> values) {
        Var which = builder.variable("which", Scalar.I32);
        List<Value> literals = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Expr number = number(values.get(i), literals);
            arrivals.get(i).hole().fill(() -> builder.assign(which, number));
        }
        Value result = literals.getLast();
        for (int i = literals.size() - 2; i >= 0; i--) {
            result = new Conversions(builder).choose(Folding.apply(Op.EQ, which, i), literals.get(i), result);
        }
        return result;
    }

    private static Expr number(Value value, List<Value> literals) {
        if (value instanceof Value.Choice choice) {
            return Exprs.select(
                    choice.condition(), number(choice.ifTrue(), literals), number(choice.ifFalse(), literals));
        }
        literals.add(value);
        return Exprs.i32(literals.size() - 1);
    }
}
