package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.InstrumentableNode;
import com.oracle.truffle.api.instrumentation.Tag;
import java.util.Set;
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

    /** A breakpoint finds only the statements of functions that have a call target, which a first call would make. */
    @Override
    public InstrumentableNode materializeInstrumentableNodes(Set<Class<? extends Tag>> tags) {
        code.root().getCallTarget();
        return this;
    }

    @Override
    Object execute(VirtualFrame frame) {
        return new Closure(code, scope.execute(frame));
    }
}
