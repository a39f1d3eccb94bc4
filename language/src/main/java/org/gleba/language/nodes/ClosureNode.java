package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import org.gleba.language.runtime.Closure;

/** {@code fn(...) ...}. */
final class ClosureNode extends ExpressionNode {
    private final Closure.Code code;

    @Child
    private CaptureNode scope;

    ClosureNode(Closure.Code code, CaptureNode scope) {
        super(scope.span);
        this.code = code;
        this.scope = scope;
    }

    @Override
    Object execute(VirtualFrame frame) {
        return new Closure(code, scope.execute(frame));
    }
}
