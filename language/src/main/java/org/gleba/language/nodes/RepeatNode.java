package org.gleba.language.nodes;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.nodes.RepeatingNode;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** A loop. Truffle compiles a hot one while it runs. */
class RepeatNode extends StatementNode {
    @Child
    private LoopNode loop;

    RepeatNode(Span span, Round round) {
        super(span);
        this.loop = Truffle.getRuntime().createLoopNode(round);
    }

    @Override
    @Nullable
    Object run(VirtualFrame frame) {
        try {
            Object end = loop.execute(frame);
            return end == BREAK ? null : end;
        } catch (OutOfMemoryError e) {
            // Small allocations, such as a list's, do not report this themselves.
            throw fail(e);
        }
    }

    /** One time round a loop. */
    abstract static class Round extends LocatedNode implements RepeatingNode {
        @Child
        private StatementNode body;

        Round(Span span, StatementNode body) {
            super(span);
            this.body = body;
        }

        /** Whether the body is to run once more. */
        abstract boolean advance(VirtualFrame frame);

        @Override
        public final Object executeRepeatingWithValue(VirtualFrame frame) {
            if (!advance(frame)) {
                return BREAK;
            }
            Object jump = body.run(frame);
            return jump == null || jump == CONTINUE ? CONTINUE_LOOP_STATUS : jump;
        }

        @Override
        public final boolean executeRepeating(VirtualFrame frame) {
            return executeRepeatingWithValue(frame) == CONTINUE_LOOP_STATUS;
        }
    }

    /** A round of {@code while}. */
    static final class While extends Round {
        @Child
        private ConditionNode condition;

        While(ExpressionNode condition, StatementNode body) {
            super(condition.span, body);
            this.condition = new ConditionNode(condition);
        }

        @Override
        boolean advance(VirtualFrame frame) {
            return condition.holds(frame);
        }
    }
}
