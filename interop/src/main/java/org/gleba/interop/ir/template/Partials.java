package org.gleba.interop.ir.template;

import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.bitcast;
import static org.gleba.interop.ir.build.Exprs.cast;
import static org.gleba.interop.ir.build.Exprs.constant;
import static org.gleba.interop.ir.build.Exprs.i32;
import static org.gleba.interop.ir.build.Exprs.multiply;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.build.Builder;

/**
 * The scratch through which a reduction's blocks pass their states. Atomic accesses go past any cache that is one
 * block's own, and 32-bit ones are on every device.
 */
final class Partials {
    private static final Expr HALF = constant(Scalar.U64, Integer.SIZE);

    private final Builder builder;
    private final Memory scratch;

    Partials(Builder builder, int buffer) {
        this.builder = builder;
        scratch = builder.pointer("scratch", Scalar.U32, buffer);
    }

    void write(Expr partial, List<Expr> state) {
        int word = 0;
        for (Expr part : state) {
            Expr bits = builder.share(bitcast(part.type().unsigned(), part));
            atomic(AtomicOp.EXCHANGE, place(partial, word++), cast(Scalar.U32, bits));
            if (part.type().size() == Long.BYTES) {
                atomic(AtomicOp.EXCHANGE, place(partial, word++), cast(Scalar.U32, apply(Op.SHR, bits, HALF)));
            }
        }
        builder.add(new Stmt.Fence());
    }

    /** A state with the types of {@code like}. */
    List<Expr> read(Expr partial, List<Expr> like) {
        List<Expr> state = new ArrayList<>();
        int word = 0;
        for (Expr part : like) {
            Expr bits = atomic(AtomicOp.LOAD, place(partial, word++));
            if (part.type().size() == Long.BYTES) {
                Expr high = cast(Scalar.U64, atomic(AtomicOp.LOAD, place(partial, word++)));
                bits = apply(Op.OR, cast(Scalar.U64, bits), apply(Op.SHL, high, HALF));
            }
            state.add(builder.share(bitcast(part.type(), bits)));
        }
        return state;
    }

    /** Draws a ticket. The last of all the splits to do so leaves it at 0 for the next launch. */
    Expr isLast(Expr ticket, Expr splits) {
        Expr drawn = cast(Scalar.I32, atomic(AtomicOp.ADD, ticket, constant(Scalar.U32, 1)));
        Expr last = builder.define("last", apply(Op.EQ, add(drawn, i32(1)), splits));
        builder.when(last, () -> {
            atomic(AtomicOp.EXCHANGE, ticket, constant(Scalar.U32, 0));
            builder.add(new Stmt.Fence());
        });
        return last;
    }

    private static Expr place(Expr partial, int word) {
        return add(multiply(partial, i32(Reduction.WORDS_PER_PARTIAL)), i32(Reduction.MOST_PARTIALS + word));
    }

    private Expr atomic(AtomicOp op, Expr index, Expr... operands) {
        Expr.Var old = builder.variable("word", Scalar.U32);
        builder.add(new Stmt.Atomic(old, op, new Address(scratch, index, 0), List.of(operands)));
        return old;
    }
}
