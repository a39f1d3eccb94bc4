package org.gleba.interop.ir.pass;

import java.util.HashMap;
import java.util.Map;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;

/** Makes terms, and gives the same computation the same term. */
final class Terms {
    private final Map<Shape, Term> known = new HashMap<>();
    private int count;

    Term unknown(Scalar type, Range range) {
        return new Term.Leaf(count++, type, range);
    }

    Term unknown(Scalar type) {
        return unknown(type, Range.full(type));
    }

    Term merge(Range telling, Term value, Facts facts) {
        return new Term.Merge(count++, telling, value, facts);
    }

    Term constant(Scalar type, long bits) {
        return share(new Shape(Expr.Const.class, type, bits, 0), new Term.Leaf(count, type, Range.of(bits)));
    }

    Term position(Expr.Position position, Range range) {
        Shape shape = new Shape(position.coordinate(), Scalar.I32, position.axis(), 0);
        return share(shape, new Term.Leaf(count, Scalar.I32, range));
    }

    Term apply(Scalar type, Op op, Term left, Term right) {
        return share(new Shape(op, type, left.id(), right.id()), new Term.Apply(count, type, op, left, right));
    }

    Term cast(Scalar type, Term value) {
        return share(new Shape(Expr.Cast.class, type, value.id(), 0), new Term.Cast(count, type, value));
    }

    Term select(Term condition, Term ifTrue, Term ifFalse) {
        Scalar type = ifTrue.type();
        long arms = (long) ifTrue.id() << Integer.SIZE | ifFalse.id();
        Shape shape = new Shape(Expr.Select.class, type, arms, condition.id());
        return share(shape, new Term.Select(count, type, condition, ifTrue, ifFalse));
    }

    private Term share(Shape shape, Term candidate) {
        Term earlier = known.putIfAbsent(shape, candidate);
        if (earlier != null) {
            return earlier;
        }
        count++;
        return candidate;
    }

    /** Its methods are written out, since linking a record's own would slow the first launch. */
    private record Shape(Object kind, Scalar type, long first, int second) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Shape shape
                    && kind == shape.kind
                    && type == shape.type
                    && first == shape.first
                    && second == shape.second;
        }

        @Override
        public int hashCode() {
            return kind.hashCode() + type.ordinal() + 31 * Long.hashCode(first * 0x9e3779b1L) + 8191 * second;
        }
    }
}
