package org.gleba.language.nodes;

import org.gleba.language.device.KernelValue;
import org.gleba.language.kernel.Outer;
import org.gleba.language.syntax.Stmt;

/** The value of a {@code kernel} statement. */
final class KernelNode extends OperationNode {
    private final Stmt.Kernel syntax;

    KernelNode(Stmt.Kernel syntax, CaptureNode scope) {
        super(syntax.name().span(), scope);
        this.syntax = syntax;
    }

    @Override
    Object apply(Object[] values) {
        return new KernelValue(syntax, (Outer.Scope) values[0]);
    }
}
