package org.gleba.language.kernel;

import java.math.BigInteger;
import java.util.List;
import org.gleba.interop.ir.DType;
import org.gleba.language.syntax.Expr;
import org.jspecify.annotations.Nullable;

/** A host value as the kernel compiler sees it: something outside a kernel that the kernel names. */
public sealed interface Outer {
    record Int(BigInteger value) implements Outer {}

    record Real(double value) implements Outer {}

    record Bool(boolean value) implements Outer {}

    record Text(String value) implements Outer {}

    record Type(DType type) implements Outer {}

    /** A vector or struct, as the raw bits of each of its {@link DType#leaves()}. */
    record Composite(DType type, List<Long> leaves) implements Outer {}

    record Function(Expr.Function syntax, Scope scope) implements Outer {}

    /** A built-in function, by its name. */
    record Builtin(String name) implements Outer {}

    /** An imported file, or {@code gleba}. */
    record Namespace(Scope members) implements Outer {}

    /** An outer {@code var}, which could change after the kernel is compiled. */
    record Variable() implements Outer {}

    /** Anything that a device cannot hold; {@code description} reads like "a list". */
    record Unsupported(String description) implements Outer {}

    /** The names that are visible where a function or kernel was written, the built-in ones included. */
    interface Scope {
        @Nullable
        Outer lookup(String name);
    }
}
