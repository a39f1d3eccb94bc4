package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.profiles.CountingConditionProfile;
import org.gleba.language.syntax.Span;

/** {@code and} and {@code or}. */
final class LogicNode extends ExpressionNode {
    private final boolean isOr;
    private final CountingConditionProfile decided = CountingConditionProfile.create();

    @Child
    private ConditionNode left;

    @Child
    private ConditionNode right;

    LogicNode(Span span, boolean isOr, ExpressionNode left, ExpressionNode right) {
        super(span);
        this.isOr = isOr;
        this.left = new ConditionNode(left);
        this.right = new ConditionNode(right);
    }

    @Override
    Object execute(VirtualFrame frame) {
        return executeBoolean(frame);
    }

    @Override
    boolean executeBoolean(VirtualFrame frame) {
        return decided.profile(left.holds(frame) == isOr) ? isOr : right.holds(frame);
    }
}
