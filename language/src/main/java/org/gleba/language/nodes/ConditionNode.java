package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.UnexpectedResultException;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Values;

/** An expression whose value decides something. */
final class ConditionNode extends LocatedNode {
    @Child
    private ExpressionNode value;

    @CompilationFinal
    private boolean sawOther;

    ConditionNode(ExpressionNode value) {
        super(value.span);
        this.value = value;
    }

    boolean holds(VirtualFrame frame) {
        if (sawOther) {
            return truth(value.execute(frame));
        }
        try {
            return value.executeBoolean(frame);
        } catch (UnexpectedResultException e) {
            CompilerDirectives.transferToInterpreterAndInvalidate();
            sawOther = true;
            return truth(e.getResult());
        }
    }

    private boolean truth(Object result) {
        try {
            boolean truth = Values.truth(result);
            Lease.drop(result);
            return truth;
        } catch (RuntimeException | VirtualMachineError e) {
            throw fail(e);
        }
    }
}
