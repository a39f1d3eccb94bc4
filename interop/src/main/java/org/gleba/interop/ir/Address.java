package org.gleba.interop.ir;

/**
 * The byte at {@code index * memory.element().size() + offset}, which no back end checks.
 *
 * @param index an {@code i32} or {@code i64}; negative ones occur, since a view may run backwards
 */
public record Address(Memory memory, Expr index, int offset) {}
