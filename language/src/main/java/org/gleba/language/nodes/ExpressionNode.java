package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.ProbeNode;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.nodes.UnexpectedResultException;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Lease;
import org.jspecify.annotations.Nullable;

/** A piece of a script that has a value. */
abstract class ExpressionNode extends StatementNode {
    ExpressionNode(Span span) {
        super(span);
    }

    abstract Object execute(VirtualFrame frame);

    long executeLong(VirtualFrame frame) throws UnexpectedResultException {
        Object value = execute(frame);
        if (value instanceof Long integer) {
            return integer;
        }
        throw unexpected(value);
    }

    double executeDouble(VirtualFrame frame) throws UnexpectedResultException {
        Object value = execute(frame);
        if (value instanceof Double real) {
            return real;
        }
        throw unexpected(value);
    }

    boolean executeBoolean(VirtualFrame frame) throws UnexpectedResultException {
        Object value = execute(frame);
        if (value instanceof Boolean bool) {
            return bool;
        }
        throw unexpected(value);
    }

    private static UnexpectedResultException unexpected(Object value) {
        CompilerDirectives.transferToInterpreterAndInvalidate();
        return new UnexpectedResultException(value);
    }

    @Override
    final @Nullable Object run(VirtualFrame frame) {
        Lease.drop(execute(frame));
        return null;
    }

    @Override
    public final WrapperNode createWrapper(ProbeNode probe) {
        return new Probed.Expression(this, probe);
    }

    @ExplodeLoop
    static Object[] executeAll(VirtualFrame frame, ExpressionNode[] nodes) {
        Object[] values = new Object[nodes.length];
        for (int i = 0; i < nodes.length; i++) {
            values[i] = nodes[i].execute(frame);
        }
        return values;
    }
}
