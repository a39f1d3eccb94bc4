package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.InstrumentableNode.WrapperNode;
import com.oracle.truffle.api.instrumentation.ProbeNode;
import com.oracle.truffle.api.nodes.Node;
import org.gleba.language.arrays.Deferred;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.BoundMethod;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Nil;
import org.jspecify.annotations.Nullable;

/** The nodes that stand in for others while a tool listens to them. They hand on every result as it is. */
final class Probed {
    private Probed() {}

    private static @Nullable Object run(VirtualFrame frame, StatementNode node, ProbeNode probe, boolean givesValue) {
        while (true) {
            boolean returned = false;
            Object result = null;
            try {
                probe.onEnter(frame);
                result = node instanceof ExpressionNode expression ? expression.execute(frame) : node.run(frame);
                returned = true;
                probe.onReturnValue(frame, shown(result, givesValue));
                return result;
            } catch (Throwable thrown) {
                Object instead = probe.onReturnExceptionalOrUnwind(frame, thrown, returned);
                if (instead == null) {
                    throw thrown;
                } else if (instead != ProbeNode.UNWIND_ACTION_REENTER) {
                    return givesValue || shown(result, false) != null ? Lease.escape(Foreign.adopt(instead)) : result;
                }
            }
        }
    }

    /** Null for what is no value: a jump, or work on buffers that has yet to run. */
    private static @Nullable Object shown(@Nullable Object result, boolean givesValue) {
        if (result == null) {
            return givesValue ? Nil.VALUE : null;
        }
        boolean deferred = (result instanceof BoundMethod method ? method.self() : result) instanceof Deferred;
        return deferred || result == StatementNode.BREAK || result == StatementNode.CONTINUE ? null : result;
    }

    /** Stands in for a statement. */
    static final class Statement extends StatementNode implements WrapperNode {
        private final boolean isRoot;

        @Child
        private StatementNode delegate;

        @Child
        private ProbeNode probe;

        Statement(StatementNode delegate, ProbeNode probe) {
            super(delegate.span);
            this.isRoot = delegate.toolSite().is(Site.ROOT);
            this.delegate = delegate;
            this.probe = probe;
        }

        @Override
        @Nullable
        Object run(VirtualFrame frame) {
            return Probed.run(frame, delegate, probe, isRoot);
        }

        @Override
        Span extent() {
            return delegate.extent();
        }

        @Override
        public Node getDelegateNode() {
            return delegate;
        }

        @Override
        public ProbeNode getProbeNode() {
            return probe;
        }
    }

    /** Stands in for an expression. */
    static final class Expression extends ExpressionNode implements WrapperNode {
        @Child
        private ExpressionNode delegate;

        @Child
        private ProbeNode probe;

        Expression(ExpressionNode delegate, ProbeNode probe) {
            super(delegate.span);
            this.delegate = delegate;
            this.probe = probe;
        }

        @Override
        Object execute(VirtualFrame frame) {
            Object value = Probed.run(frame, delegate, probe, true);
            return value == null ? Nil.VALUE : value;
        }

        @Override
        public Node getDelegateNode() {
            return delegate;
        }

        @Override
        public ProbeNode getProbeNode() {
            return probe;
        }
    }
}
