package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;

/** {@code return}, and with a constant also {@code break} and {@code continue}. */
final class JumpNode extends StatementNode {
    @Child
    private ExpressionNode value;

    JumpNode(ExpressionNode value) {
        super(value.span);
        this.value = value;
    }

    @Override
    Object run(VirtualFrame frame) {
        return value.execute(frame);
    }
}
