package org.gleba.interop.ir.build;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Const;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.PrintLog;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Site;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.StructType;
import org.jspecify.annotations.Nullable;

/** One line that a kernel writes to the {@link PrintLog}. */
public final class PrintLine {
    private final Builder builder;
    private final List<Site.Piece> pieces = new ArrayList<>();
    private final List<Expr> words = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();

    public PrintLine(Builder builder) {
        this.builder = builder;
    }

    public void text(String more) {
        text.append(more);
    }

    /** A format applies to each number of a vector or struct. */
    public void value(Value value, @Nullable String format) {
        if (value instanceof Value.Real(double real)) {
            word(Scalar.F64, new Const(Scalar.U64, Scalar.F64.encode(real)), format);
        } else if (value instanceof Value.Int(BigInteger integer)) {
            typed(Value.of(Conversions.operand(integer.signum() < 0 ? Scalar.I64 : Scalar.U64, value)), format);
        } else {
            typed(Conversions.settle(value), format);
        }
    }

    private void typed(Value.Typed value, @Nullable String format) {
        if (value.type() instanceof Scalar type) {
            Expr bits = type.isFloat() ? Exprs.bitcast(type.unsigned(), value.expr()) : value.expr();
            word(type, Exprs.cast(Scalar.U64, bits), format);
            return;
        }
        String separator = value.type() + "(";
        if (value.type() instanceof StructType struct) {
            for (StructType.Field field : struct.fields()) {
                text(separator + field.name() + ": ");
                typed(value.part(Part.field(field)), format);
                separator = ", ";
            }
        } else {
            for (Expr lane : value.leaves()) {
                text(separator);
                typed(Value.of(lane), format);
                separator = ", ";
            }
        }
        text(")");
    }

    private void word(Scalar type, Expr bits, @Nullable String format) {
        pieces.add(new Site.Piece(text.toString(), type, format));
        text.setLength(0);
        words.add(bits);
    }

    /** Adds the statements that write the line. */
    public void write(@Nullable Object place) {
        pieces.add(new Site.Piece(text.toString(), null, null));
        words.addFirst(Exprs.constant(Scalar.U64, builder.site(new Site.Print(place, List.copyOf(pieces)))));
        Memory log = builder.pointer("log", Scalar.U64, Parameter.Pointer.PRINT_LOG);
        Var claimed = builder.variable("claimed", Scalar.U64);
        Expr count = Exprs.constant(Scalar.U64, words.size());
        Address counter = new Address(log, Exprs.i32(0), 0);
        if (builder.target().atomics64()) {
            builder.add(new Stmt.Atomic(claimed, AtomicOp.ADD, counter, List.of(count)));
        } else {
            builder.assign(claimed, Exprs.cast(Scalar.U64, claimInLowHalf(counter)));
        }
        builder.when(Folding.apply(Op.LT, Exprs.add(claimed, count), PrintLog.WORDS), () -> {
            for (int i = 0; i < words.size(); i++) {
                Expr index = Exprs.add(Exprs.cast(Scalar.I32, claimed), Exprs.i32(i + 1));
                builder.add(new Stmt.Store(new Address(log, index, 0), List.of(words.get(i))));
            }
        });
    }

    /** Claims nothing once the log has overflowed, so that the count cannot wrap. */
    private Var claimInLowHalf(Address counter) {
        Var claimed = builder.variable("claimed", Scalar.U32);
        Expr count = Exprs.constant(Scalar.U32, words.size());
        builder.add(new Stmt.Atomic(claimed, AtomicOp.LOAD, counter, List.of()));
        builder.when(
                Folding.apply(Op.LT, claimed, PrintLog.WORDS),
                () -> builder.add(new Stmt.Atomic(claimed, AtomicOp.ADD, counter, List.of(count))));
        return claimed;
    }
}
