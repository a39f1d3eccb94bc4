package org.gleba.interop.ir.pass;

import java.util.List;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Trees;

/** Gives the term of an integer or bool expression at a point of the kernel. */
final class TermReader {
    private final Terms terms;
    private final CheckSlice slice;
    private final Geometry geometry;

    TermReader(Terms terms, CheckSlice slice, Geometry geometry) {
        this.terms = terms;
        this.slice = slice;
        this.geometry = geometry;
    }

    Term read(Expr expression, PathState state) {
        Scalar type = expression.type();
        List<Expr> operands = Trees.operands(expression);
        if (expression instanceof Expr.Const constant) {
            return terms.constant(type, constant.bits());
        } else if (expression instanceof Expr.Position position) {
            return terms.position(position, range(position));
        } else if (expression instanceof Var variable) {
            Term value = state.get(slice.number(variable));
            return value == null ? terms.unknown(type) : state.note(value, Facts.DEPTH);
        } else if (operands.getFirst().type().isFloat()) {
            return terms.unknown(type);
        }
        Term first = read(operands.getFirst(), state);
        Term second = operands.size() > 1 ? read(operands.get(1), state) : first;
        if (expression instanceof Expr.Apply apply) {
            return state.note(terms.apply(type, apply.op(), first, second), 1);
        } else if (expression instanceof Expr.Select select) {
            return state.note(terms.select(first, second, read(select.ifFalse(), state)), Facts.DEPTH);
        }
        // Between integers a bitcast is a cast.
        return state.note(terms.cast(type, first), 1);
    }

    private Range range(Expr.Position position) {
        int axis = position.axis();
        long threads = slice.cooperative() ? (long) geometry.grid(axis) * geometry.block(axis) : geometry.threads(axis);
        return switch (position.coordinate()) {
            case GLOBAL_ID -> new Range(0, threads - 1).wrap(Scalar.I32);
            case LOCAL_ID -> new Range(0, geometry.block(axis) - 1L);
            case BLOCK_ID -> new Range(0, geometry.grid(axis) - 1L);
            case BLOCK_SIZE -> Range.of(geometry.block(axis));
            case GLOBAL_SIZE -> Range.of(geometry.threads(axis));
        };
    }
}
