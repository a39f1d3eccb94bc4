package org.gleba.interop.ir.build;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Const;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/** A number, vector or struct in device code. Literals have no type until they meet a partner that has one. */
public sealed interface Value {
    /** One expression for each of the type's {@link DType#leaves()}. */
    record Typed(DType type, List<Expr> leaves) implements Value {
        /** The expression of a scalar. */
        public Expr expr() {
            return leaves.getFirst();
        }

        public Typed part(Part part) {
            int first = part.firstLeaf();
            return new Typed(
                    part.type(),
                    leaves.subList(first, first + part.type().leaves().size()));
        }

        /** This value as it is now, whatever is assigned later. */
        public Typed frozen(Builder builder, String hint) {
            List<Expr> copies = new ArrayList<>();
            for (Expr leaf : leaves) {
                copies.add(builder.freeze(hint, leaf));
            }
            return new Typed(type, copies);
        }

        /** This value in a form that is cheap to mention more than once. */
        public Typed shared(Builder builder) {
            List<Expr> copies = new ArrayList<>();
            for (Expr leaf : leaves) {
                copies.add(builder.share(leaf));
            }
            return new Typed(type, copies);
        }
    }

    record Int(BigInteger value) implements Value {}

    record Real(double value) implements Value {}

    /** One of {@code count} literals, picked as the kernel runs, as by {@code if c { 255 } else { 0 }}. */
    record Choice(Var condition, Value ifTrue, Value ifFalse, int count) implements Value {}

    static Typed of(Expr scalar) {
        return new Typed(scalar.type(), List.of(scalar));
    }

    static Int of(long literal) {
        return new Int(BigInteger.valueOf(literal));
    }

    static Typed zero(DType type) {
        return constant(type, Collections.nCopies(type.leaves().size(), 0L));
    }

    /** The value whose leaves have these bits. */
    static Typed constant(DType type, List<Long> bits) {
        List<Expr> leaves = new ArrayList<>();
        for (DType.Leaf leaf : type.leaves()) {
            leaves.add(new Const(leaf.type(), bits.get(leaves.size())));
        }
        return new Typed(type, leaves);
    }

    /** The type that this has when it is left alone. */
    default DType type() {
        if (this instanceof Choice choice) {
            return choice.ifTrue().type() == Scalar.F32
                    ? Scalar.F32
                    : choice.ifFalse().type();
        }
        return this instanceof Real ? Scalar.F32 : Scalar.I32;
    }

    default boolean isInteger() {
        return type() instanceof Scalar scalar && scalar.isInteger();
    }

    /** The value of an integer that is known while compiling. */
    default @Nullable BigInteger knownInteger() {
        if (this instanceof Typed typed && isInteger() && typed.expr() instanceof Const known) {
            return Literals.integer(known.type(), known.bits());
        }
        return this instanceof Int literal ? literal.value() : null;
    }
}
