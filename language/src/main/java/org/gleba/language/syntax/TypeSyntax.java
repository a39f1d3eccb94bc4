package org.gleba.language.syntax;

import java.util.List;

/**
 * A type as written: {@code f32}, {@code f32[,]} (rank 2, no sizes) or {@code f32[T, 4]} (rank 2, two sizes).
 *
 * @param element a name or a chain of members, such as {@code geo.Ray} or {@code x.dtype}
 */
public record TypeSyntax(Span span, Expr element, int rank, List<Expr> sizes) {}
