package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** Assigns to an element or member, with or without an operator. The order of evaluation is Python's. */
final class AssignNode extends StatementNode {
    @Child
    private PlaceNode place;

    @Child
    private @Nullable BinaryNode operator;

    @Child
    private ExpressionNode value;

    AssignNode(Span span, PlaceNode place, @Nullable BinaryNode operator, ExpressionNode value) {
        super(span);
        this.place = place;
        this.operator = operator;
        this.value = value;
    }

    @Override
    @Nullable
    Object run(VirtualFrame frame) {
        if (operator == null) {
            Object result = value.execute(frame);
            place.write(frame, place.locate(frame), result);
            return null;
        }
        PlaceNode.Spot spot = place.locate(frame);
        Object result = operator.executeOn(place.read(spot), value.execute(frame));
        if (result != BinaryNode.UPDATED) {
            place.write(frame, spot, result);
        }
        return null;
    }
}
