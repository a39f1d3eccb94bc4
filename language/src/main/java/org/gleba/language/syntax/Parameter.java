package org.gleba.language.syntax;

import org.jspecify.annotations.Nullable;

/** A parameter of a function or kernel. Only a kernel's is {@code constant}; only a function's has a default. */
public record Parameter(
        Span span,
        String name,
        boolean constant,
        @Nullable TypeSyntax type,
        @Nullable Expr defaultValue) {}
