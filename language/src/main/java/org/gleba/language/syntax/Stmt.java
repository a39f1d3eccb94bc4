package org.gleba.language.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as written. */
public sealed interface Stmt {
    Span span();

    /** Also an {@code if} that stands alone. */
    record Evaluate(Span span, Expr value) implements Stmt {}

    /** Without a value there is a type: {@code var a: f32[4]}. */
    record Declare(
            Span span,
            Binding binding,
            Pattern target,
            @Nullable TypeSyntax type,
            @Nullable Expr value) implements Stmt {}

    enum Binding {
        LET,
        VAR,
        USE,
        SHARED
    }

    /** What a declaration or loop binds: a name, or {@code [a, b]}. */
    sealed interface Pattern {
        Span span();
    }

    record Single(Span span, String name) implements Pattern {}

    record Unpack(Span span, List<Pattern> items) implements Pattern {}

    /** The target is a name, an index, a member or a list of names. {@code operator} is that of {@code +=} and its like. */
    record Assign(Span span, Expr target, @Nullable BinaryOperator operator, Expr value) implements Stmt {}

    record While(Span span, Expr condition, Block body) implements Stmt {}

    record For(Span span, Pattern target, Expr items, Block body) implements Stmt {}

    record Break(Span span) implements Stmt {}

    record Continue(Span span) implements Stmt {}

    record Return(Span span, @Nullable Expr value) implements Stmt {}

    record Throw(Span span, Expr value) implements Stmt {}

    record Try(
            Span span,
            Block body,
            @Nullable Catch handler,
            @Nullable Block cleanup) implements Stmt {}

    record Catch(@Nullable Single name, Block body) {}

    record Import(Span span, String path, Single name) implements Stmt {}

    record With(Span span, Expr value, Block body) implements Stmt {}

    record Test(Span span, String name, Block body) implements Stmt {}

    record Function(Span span, Single name, Expr.Function function) implements Stmt {}

    record Kernel(Span span, Single name, boolean unchecked, List<Parameter> parameters, Block body) implements Stmt {}

    record Struct(Span span, Single name, List<Field> fields) implements Stmt {}

    record Field(Span span, String name, TypeSyntax type) {}
}
