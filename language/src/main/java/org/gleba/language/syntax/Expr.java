package org.gleba.language.syntax;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as written. */
public sealed interface Expr {
    Span span();

    record NilLiteral(Span span) implements Expr {}

    record BoolLiteral(Span span, boolean value) implements Expr {}

    record IntLiteral(Span span, BigInteger value) implements Expr {}

    record FloatLiteral(Span span, double value) implements Expr {}

    record StringLiteral(Span span, String value) implements Expr {}

    /** A string with at least one interpolation. Its literal pieces are {@link StringLiteral}s. */
    record Template(Span span, List<Piece> pieces) implements Expr {}

    record Piece(Expr value, @Nullable String format) {}

    record Name(Span span, String name) implements Expr {}

    record ListLiteral(Span span, List<Expr> items) implements Expr {}

    record MapLiteral(Span span, List<Entry> entries) implements Expr {}

    /** A key that is written as a bare word is a {@link StringLiteral}. */
    record Entry(Expr key, Expr value) {}

    record Unary(Span span, UnaryOperator operator, Expr operand) implements Expr {}

    record Binary(Span span, BinaryOperator operator, Expr left, Expr right) implements Expr {}

    /** Named arguments come after all the positional ones, and no name is repeated. */
    record Call(Span span, Expr callee, List<Argument> arguments) implements Expr {}

    record Argument(Span span, @Nullable String name, Expr value) {}

    record Index(Span span, Expr target, List<Expr> subscripts) implements Expr {}

    /** Appears only as a subscript. */
    record Slice(
            Span span,
            @Nullable Expr start,
            @Nullable Expr stop,
            @Nullable Expr step) implements Expr {}

    record Member(Span span, Expr target, String name, Span nameSpan) implements Expr {}

    /** The body of {@code fn(a) => e} is one {@link Stmt.Return}. */
    record Function(Span span, @Nullable String name, List<Parameter> parameters, Block body) implements Expr {}

    /** {@code else if} is an {@code otherwise} block that holds one {@code If}. */
    record If(
            Span span, Expr condition, Block then, @Nullable Block otherwise) implements Expr {}
}
