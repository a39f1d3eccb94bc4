package org.gleba.language.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Conversions;
import org.gleba.interop.ir.build.Tidy;
import org.gleba.interop.ir.build.Value;
import org.gleba.interop.ir.build.Variable;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** A script's function that is called on each element of some buffers, inside a kernel that is being built. */
public final class ElementCall {
    private final Outer.Function given;

    /** What the first compilation read, which all later ones read again. */
    private @Nullable Outer noted;

    public ElementCall(Expr.Function syntax, Outer.Scope scope) {
        given = new Outer.Function(syntax, scope);
    }

    /** Whether this, which has been compiled, generates the code that the other would. */
    public boolean covers(ElementCall other) {
        return OuterReads.covers(noted, other.given);
    }

    /** Adds the function's code. {@code place} is the call's. */
    public Value inline(Builder builder, List<Value> arguments, @Nullable Span place) {
        Outer function = noted != null ? noted : Objects.requireNonNull(OuterReads.noting(given));
        Span span = place != null ? place : given.syntax().span();
        List<Term> terms = new ArrayList<>();
        List<Expr.Argument> written = new ArrayList<>();
        for (Value argument : arguments) {
            // As a constant, an argument could rule out a branch, and so change the result's type.
            terms.add(new Term.Data(Variable.holding(builder, "element", Conversions.settle(argument))
                    .read()));
            written.add(new Expr.Argument(span, null, new Expr.NilLiteral(span)));
        }
        Compilation unit = new Compilation(builder, true);
        unit.threadless = true;
        Term.Closure closure = (Term.Closure) OuterNames.term(function, "", span);
        Expr.Call call = new Expr.Call(span, new Expr.NilLiteral(span), written);
        List<Value> result = new ArrayList<>();
        List<Stmt> body = Tidy.apply(builder.capture(() -> Flow.completes(() -> {
            try {
                result.add(Conversions.settle(unit.expressions.value(unit.calls.inline(closure, call, terms), span)));
            } catch (GlebaError error) {
                throw Errors.placed(error, span);
            }
        })));
        if (result.isEmpty()) {
            throw Errors.at(span, "the function never returns");
        } else if (unit.builtins.threadsMeet()
                || !unit.declarations.sharedArrays().isEmpty()) {
            throw Errors.noThreads(span, "barriers, block functions or shared arrays");
        } else if (Tidy.depth(body) > Limits.MAX_BRANCH_DEPTH) {
            throw Limits.tooDeep(span);
        }
        builder.addAll(body);
        OuterReads.seal(function);
        noted = function;
        return result.getFirst();
    }
}
