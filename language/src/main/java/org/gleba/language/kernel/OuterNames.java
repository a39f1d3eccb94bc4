package org.gleba.language.kernel;

import java.math.BigInteger;
import java.util.List;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.build.Folding;
import org.gleba.interop.ir.build.Value;
import org.gleba.language.syntax.Counterparts;
import org.gleba.language.syntax.Span;

/** Brings what a kernel names outside itself into device code. */
final class OuterNames {
    private OuterNames() {}

    static Term lookup(Outer.Scope scope, String name, Span span) {
        Outer value = scope.lookup(name);
        if (value == null && !Builtins.has(name)) {
            throw Errors.at(span, "'" + name + "' is not defined", Counterparts.ofName(name));
        }
        return term(value == null ? new Outer.Builtin(name) : value, name, span);
    }

    static Term term(Outer value, String name, Span span) {
        return switch (value) {
            case Outer.Int(BigInteger integer) -> new Term.Data(new Value.Int(integer));
            case Outer.Real(double real) -> new Term.Data(new Value.Real(real));
            case Outer.Bool(boolean truth) -> new Term.Data(Value.of(Folding.truth(truth)));
            case Outer.Text(String text) -> Term.Text.of(text);
            case Outer.Type(DType type) -> new Term.Type(type);
            case Outer.Composite(DType type, List<Long> leaves) -> new Term.Data(Value.constant(type, leaves));
            case Outer.Function function -> new Term.Closure(function.syntax(), Scope.within(function.scope()));
            case Outer.Builtin(String builtin) ->
                Coordinates.has(builtin) ? new Term.Coordinates(builtin) : new Term.Builtin(builtin);
            case Outer.Namespace(Outer.Scope members) -> new Term.Namespace(members);
            case Outer.Variable() ->
                throw Errors.at(
                        span,
                        "a kernel cannot use the outer var '" + name + "'",
                        "make it a let, or pass it as an argument");
            case Outer.Unsupported(String description) ->
                throw Errors.at(
                        span,
                        "a kernel cannot use '" + name + "', which is " + description,
                        "from outside it reads only numbers, dtypes and functions; pass data in a buffer argument");
        };
    }
}
