package org.gleba.language.kernel;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.DeviceArray;
import org.gleba.interop.ir.build.Folding;
import org.gleba.interop.ir.build.Location;
import org.gleba.interop.ir.build.Operator;
import org.gleba.interop.ir.build.Value;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** Compiles expressions. */
final class Expressions {
    private final Compilation unit;

    Expressions(Compilation unit) {
        this.unit = unit;
    }

    /** What an expression stands for, with any variable or element read. */
    Term term(Expr expression, Scope scope) {
        Term term = reference(expression, scope);
        if (term instanceof Term.Reference(Location location)) {
            term = new Term.Data(location.read());
        }
        if (term instanceof Term.Data(Value value)) {
            unit.requireSupported(value.type(), expression.span());
        }
        return term;
    }

    /** As {@link #term}, but a variable or element is left unread. */
    Term reference(Expr expression, Scope scope) {
        Span span = expression.span();
        unit.limits.enter(span, Limits.EXPRESSION);
        try {
            return switch (expression) {
                case Expr.NilLiteral _ -> Term.Nothing.NIL;
                case Expr.BoolLiteral literal -> truth(literal.value());
                case Expr.IntLiteral literal -> new Term.Data(new Value.Int(literal.value()));
                case Expr.FloatLiteral literal -> new Term.Data(new Value.Real(literal.value()));
                case Expr.StringLiteral literal -> Term.Text.of(literal.value());
                case Expr.Template template -> template(template, scope);
                case Expr.Name name -> name(name, scope);
                case Expr.Unary unary -> new Term.Data(unary(unary, scope));
                case Expr.Binary binary -> chain(binary, scope);
                case Expr.Call call -> unit.calls.call(call, scope);
                case Expr.Index index -> unit.accesses.index(index, scope);
                case Expr.Member member -> unit.accesses.member(member, scope);
                case Expr.Function function -> new Term.Closure(function, scope);
                case Expr.If conditional -> unit.control.choose(conditional, scope);
                case Expr.ListLiteral _ ->
                    throw Errors.at(
                            span, "a kernel cannot use a list", "it can have an array, var a: f32[4], or a vector");
                case Expr.MapLiteral _ -> throw Errors.at(span, "a kernel cannot use a map", "it can use a struct");
                case Expr.Slice _ ->
                    throw Errors.at(span, "a kernel cannot use a slice", "pass the view as an argument");
            };
        } catch (GlebaError error) {
            throw Errors.placed(error, span);
        } finally {
            unit.limits.leave(Limits.EXPRESSION);
        }
    }

    Value value(Expr expression, Scope scope) {
        return value(term(expression, scope), expression.span());
    }

    /** A buffer with no axes stands for its one element. */
    Value value(Term term, Span span) {
        if (term instanceof Term.Data(Value value)) {
            return value;
        } else if (term instanceof Term.Array(DeviceArray array) && array.rank() == 0) {
            return unit.accesses.onlyElement(array, span).read();
        }
        String hint = switch (term) {
            case Term.Array(DeviceArray array) -> "a kernel works on elements, such as " + array.name() + "[i]";
            case Term.Coordinates(String name) -> "write " + name + ".x";
            case Term.Nothing _ -> "a function with a block needs a return, and an if needs an else";
            default -> null;
        };
        throw Errors.at(span, "expected a number, vector or struct, found " + term.describe(), hint);
    }

    Value.Typed condition(Expr expression, Scope scope) {
        return condition(term(expression, scope), expression.span());
    }

    private Value.Typed condition(Term term, Span span) {
        Value value = value(term, span);
        if (value.type() != Scalar.BOOL) {
            throw Errors.at(span, "a condition must be a bool, not " + value.type(), "compare it, as in x != 0");
        }
        return (Value.Typed) value;
    }

    Value integer(Term term, Span span, String what) {
        Value value = value(term, span);
        if (!value.isInteger()) {
            throw Errors.at(span, what + " must be an integer, not " + value.type());
        }
        return value;
    }

    /** What {@code print} shows for a term. */
    List<Term.Piece> pieces(Term term, @Nullable String format, Span span) {
        if (term instanceof Term.Text || term instanceof Term.Type) {
            if (format != null) {
                throw Errors.at(span, "in a kernel only numbers can be formatted");
            }
            Term text = term instanceof Term.Type(DType type) ? Term.Text.of(type.toString()) : term;
            List<Term.Piece> pieces = ((Term.Text) text).pieces();
            for (Term.Piece piece : pieces) {
                unit.limits.spend(span, 1 + piece.text().length() / 16);
            }
            return pieces;
        }
        return List.of(new Term.Piece("", value(term, span), format));
    }

    private static Term truth(boolean value) {
        return new Term.Data(Value.of(Folding.truth(value)));
    }

    private static Term name(Expr.Name name, Scope scope) {
        Term local = scope.find(name.name());
        return local != null ? local : OuterNames.lookup(scope.outer(), name.name(), name.span());
    }

    private Term template(Expr.Template template, Scope scope) {
        List<Expr.Piece> written = template.pieces();
        List<Term> terms =
                unit.flow.inOrder(written.size(), i -> term(written.get(i).value(), scope));
        List<Term.Piece> pieces = new ArrayList<>();
        for (int i = 0; i < terms.size(); i++) {
            pieces.addAll(pieces(
                    terms.get(i),
                    written.get(i).format(),
                    written.get(i).value().span()));
        }
        return new Term.Text(pieces);
    }

    private Value unary(Expr.Unary unary, Scope scope) {
        return switch (unary.operator()) {
            case NOT -> Flow.not(condition(unary.operand(), scope));
            case NEGATE -> unit.arithmetic.negate(value(unary.operand(), scope));
            case INVERT -> unit.arithmetic.invert(value(unary.operand(), scope));
            case PLUS -> unit.arithmetic.binary(Operator.MULTIPLY, value(unary.operand(), scope), Value.of(1), null);
        };
    }

    /** Works through a chain such as a long sum in a loop, which takes no stack. */
    private Term chain(Expr.Binary last, Scope scope) {
        Deque<Expr.Binary> links = new ArrayDeque<>();
        Expr first = last;
        while (first instanceof Expr.Binary link) {
            links.push(link);
            first = link.left();
        }
        Term result = term(first, scope);
        for (Expr.Binary link : links) {
            try {
                result = binary(link, result, scope);
            } catch (GlebaError error) {
                throw Errors.placed(error, link.span());
            }
        }
        return result;
    }

    private Term binary(Expr.Binary binary, Term left, Scope scope) {
        BinaryOperator operator = binary.operator();
        if (operator == BinaryOperator.AND || operator == BinaryOperator.OR) {
            Value.Typed first = condition(left, binary.left().span());
            return new Term.Data(unit.flow.shortCircuit(
                    operator == BinaryOperator.OR, first, () -> condition(binary.right(), scope)));
        }
        List<Term> both = unit.flow.inOrder(2, i -> i == 0 ? left : term(binary.right(), scope));
        return combine(binary, both.getFirst(), both.getLast());
    }

    private Term combine(Expr.Binary binary, Term left, Term right) {
        BinaryOperator operator = binary.operator();
        boolean equality = operator == BinaryOperator.EQUAL || operator == BinaryOperator.NOT_EQUAL;
        if (operator == BinaryOperator.RANGE) {
            return new Term.Range(
                    integer(left, binary.left().span(), "a range's start"),
                    integer(right, binary.right().span(), "a range's end"),
                    Value.of(1));
        } else if (operator == BinaryOperator.IN || operator == BinaryOperator.NOT_IN) {
            Value.Typed inside = contains(binary, left, right);
            return new Term.Data(operator == BinaryOperator.IN ? inside : Flow.not(inside));
        } else if (equality && comparableWhileCompiling(left, right)) {
            return truth(left.equals(right) == (operator == BinaryOperator.EQUAL));
        }
        return new Term.Data(apply(
                operator,
                value(left, binary.left().span()),
                value(right, binary.right().span()),
                binary.span()));
    }

    Value apply(BinaryOperator written, Value left, Value right, Span span) {
        Operator operator = Operator.withSymbol(written.symbol());
        if (operator == null) {
            throw Errors.at(span, "a kernel cannot use '" + written.symbol() + "'", "for vectors there is dot(a, b)");
        }
        return unit.arithmetic.binary(operator, left, right, span);
    }

    private static boolean comparableWhileCompiling(Term left, Term right) {
        if (left.equals(Term.Nothing.NIL) || right.equals(Term.Nothing.NIL)) {
            return left.equals(right) || !(left instanceof Term.Nothing && right instanceof Term.Nothing);
        }
        return (left instanceof Term.Type && right instanceof Term.Type) || (isPlainText(left) && isPlainText(right));
    }

    private static boolean isPlainText(Term term) {
        return term instanceof Term.Text(List<Term.Piece> pieces)
                && pieces.size() == 1
                && pieces.getFirst().value() == null;
    }

    private Value.Typed contains(Expr.Binary binary, Term item, Term items) {
        if (!(items instanceof Term.Range range) || !range.step().equals(Value.of(1))) {
            throw Errors.at(binary.right().span(), "in a kernel, 'in' takes only a range such as a..b");
        }
        Value number = integer(item, binary.left().span(), "what is looked for in a range");
        Value shared = number instanceof Value.Typed typed ? typed.shared(unit.builder) : number;
        Value above = apply(BinaryOperator.LESS_EQUAL, range.from(), shared, binary.span());
        Value below = apply(BinaryOperator.LESS, shared, range.to(), binary.span());
        return (Value.Typed) apply(BinaryOperator.BIT_AND, above, below, binary.span());
    }
}
