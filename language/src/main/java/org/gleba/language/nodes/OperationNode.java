package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import org.gleba.language.syntax.Span;

/** Evaluates its operands, and hands them to Java code that is not worth compiling into the script. */
abstract class OperationNode extends ExpressionNode {
    @Children
    private final ExpressionNode[] operands;

    OperationNode(Span span, ExpressionNode... operands) {
        super(span);
        this.operands = operands;
    }

    abstract Object apply(Object[] values);

    @Override
    final Object execute(VirtualFrame frame) {
        return applyOrFail(executeAll(frame, operands));
    }

    @TruffleBoundary(transferToInterpreterOnException = false)
    private Object applyOrFail(Object[] values) {
        try {
            return apply(values);
        } catch (RuntimeException | VirtualMachineError e) {
            throw fail(e);
        }
    }
}
