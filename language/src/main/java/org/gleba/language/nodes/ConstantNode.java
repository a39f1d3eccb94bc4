package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.UnexpectedResultException;
import org.gleba.language.syntax.Span;

/** A literal. */
final class ConstantNode extends ExpressionNode {
    private final Object value;

    ConstantNode(Span span, Object value) {
        super(span);
        this.value = value;
    }

    @Override
    Object execute(VirtualFrame frame) {
        return value;
    }

    @Override
    long executeLong(VirtualFrame frame) throws UnexpectedResultException {
        return value instanceof Long integer ? integer : super.executeLong(frame);
    }

    @Override
    double executeDouble(VirtualFrame frame) throws UnexpectedResultException {
        return value instanceof Double real ? real : super.executeDouble(frame);
    }
}
