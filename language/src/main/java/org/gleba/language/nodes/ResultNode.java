package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ControlFlowException;
import com.oracle.truffle.api.nodes.UnexpectedResultException;
import org.jspecify.annotations.Nullable;

/** A statement in the place of an expression: it runs the statement, and reads the slot that this left its value in. */
final class ResultNode extends ExpressionNode {
    @Child
    private StatementNode body;

    @Child
    private ExpressionNode result;

    /** The expressions that may be waiting, if the statement could change their operands. */
    private final @Nullable Fusion interrupted;

    ResultNode(StatementNode body, ExpressionNode result, @Nullable Fusion interrupted) {
        super(body.span);
        this.interrupted = interrupted;
        this.body = body;
        this.result = result;
    }

    private void runBody(VirtualFrame frame) {
        if (interrupted != null && interrupted.isUsed()) {
            try {
                interrupted.computeAll(frame);
            } catch (RuntimeException | VirtualMachineError e) {
                throw fail(e);
            }
        }
        Object jump = body.run(frame);
        if (jump != null) {
            throw new Escape(jump);
        }
    }

    @Override
    Object execute(VirtualFrame frame) {
        runBody(frame);
        return result.execute(frame);
    }

    @Override
    long executeLong(VirtualFrame frame) throws UnexpectedResultException {
        runBody(frame);
        return result.executeLong(frame);
    }

    @Override
    double executeDouble(VirtualFrame frame) throws UnexpectedResultException {
        runBody(frame);
        return result.executeDouble(frame);
    }

    /** A jump out of the middle of an expression. */
    private static final class Escape extends ControlFlowException {
        private final Object jump;

        Escape(Object jump) {
            this.jump = jump;
        }
    }

    /** Wraps a statement in whose expressions there are jumps. */
    static final class Landing extends StatementNode {
        @Child
        private StatementNode statement;

        Landing(StatementNode statement) {
            super(statement.span);
            this.statement = statement;
        }

        @Override
        @Nullable
        Object run(VirtualFrame frame) {
            try {
                return statement.run(frame);
            } catch (Escape escape) {
                return escape.jump;
            }
        }
    }
}
