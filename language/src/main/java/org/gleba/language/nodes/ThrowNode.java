package org.gleba.language.nodes;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.ErrorValue;
import org.gleba.language.values.Printer;

/** {@code throw value}. */
final class ThrowNode extends OperationNode {
    ThrowNode(Span span, ExpressionNode value) {
        super(span, value);
    }

    @Override
    Object apply(Object[] values) {
        if (values[0] instanceof ErrorValue caught) {
            throw caught.again();
        }
        throw new GlebaError(ErrorKind.USER, Printer.str(values[0]));
    }
}
