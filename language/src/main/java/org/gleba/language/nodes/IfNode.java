package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.profiles.CountingConditionProfile;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** {@code if}. As an expression, its branches store their values in a slot: see {@link ResultNode}. */
final class IfNode extends StatementNode {
    private final CountingConditionProfile taken = CountingConditionProfile.create();

    @Child
    private ConditionNode condition;

    @Child
    private StatementNode then;

    @Child
    private @Nullable StatementNode otherwise;

    IfNode(Span span, ExpressionNode condition, StatementNode then, @Nullable StatementNode otherwise) {
        super(span);
        this.condition = new ConditionNode(condition);
        this.then = then;
        this.otherwise = otherwise;
    }

    @Override
    @Nullable
    Object run(VirtualFrame frame) {
        if (taken.profile(condition.holds(frame))) {
            return then.run(frame);
        }
        return otherwise == null ? null : otherwise.run(frame);
    }
}
