package org.gleba.language.syntax;

import java.util.List;

/** Statements with a scope of their own; also a whole script. */
public record Block(Span span, List<Stmt> statements) {}
