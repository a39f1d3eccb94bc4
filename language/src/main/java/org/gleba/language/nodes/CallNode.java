package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import org.gleba.language.syntax.Span;

/** {@code callee(arguments)}. */
final class CallNode extends ExpressionNode {
    @Child
    private ExpressionNode callee;

    @Children
    private final ExpressionNode[] arguments;

    @Child
    private DispatchNode dispatch;

    CallNode(Span span, ExpressionNode callee, ExpressionNode[] arguments, String[] names) {
        super(span);
        this.callee = callee;
        this.arguments = arguments;
        this.dispatch = DispatchNodeGen.create(arguments.length, names);
    }

    @Override
    Object execute(VirtualFrame frame) {
        Object function = callee.execute(frame);
        Object[] values = executeAll(frame, arguments);
        try {
            return dispatch.execute(function, values);
        } catch (RuntimeException | VirtualMachineError e) {
            throw fail(e);
        }
    }
}
