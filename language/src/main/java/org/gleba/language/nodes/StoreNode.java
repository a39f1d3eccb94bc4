package org.gleba.language.nodes;

import com.oracle.truffle.api.dsl.Fallback;
import com.oracle.truffle.api.dsl.NodeChild;
import com.oracle.truffle.api.dsl.Specialization;
import com.oracle.truffle.api.frame.VirtualFrame;
import org.jspecify.annotations.Nullable;

/** Gives a value to a target, without boxing a number. */
@NodeChild(value = "value", type = ExpressionNode.class)
abstract class StoreNode extends StatementNode {
    @Child
    private TargetNode target;

    StoreNode(TargetNode target) {
        super(target.span);
        this.target = target;
    }

    static StoreNode of(TargetNode target, ExpressionNode value) {
        return StoreNodeGen.create(target, value);
    }

    abstract void execute(VirtualFrame frame);

    @Override
    final @Nullable Object run(VirtualFrame frame) {
        execute(frame);
        return null;
    }

    @Specialization
    void integer(VirtualFrame frame, long value) {
        target.writeLong(frame, value);
    }

    @Specialization
    void real(VirtualFrame frame, double value) {
        target.writeDouble(frame, value);
    }

    @Fallback
    void other(VirtualFrame frame, Object value) {
        if (value != BinaryNode.UPDATED) {
            target.write(frame, value);
        }
    }
}
