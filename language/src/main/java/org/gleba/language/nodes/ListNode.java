package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.ListValue;

/** {@code [a, b]}. */
final class ListNode extends ExpressionNode {
    @Children
    private final ExpressionNode[] items;

    ListNode(Span span, ExpressionNode[] items) {
        super(span);
        this.items = items;
    }

    @Override
    Object execute(VirtualFrame frame) {
        return new ListValue(executeAll(frame, items));
    }
}
