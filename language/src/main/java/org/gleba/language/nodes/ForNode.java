package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.profiles.BranchProfile;
import java.util.Iterator;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Lease;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.RangeValue;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** {@code for}. The loop's state is in two slots: a range, list or iterator, and the position in it. */
final class ForNode extends RepeatNode {
    private final int sourceSlot;
    private final int positionSlot;

    @Child
    private ExpressionNode items;

    ForNode(TargetNode target, ExpressionNode items, StatementNode body, int sourceSlot, int positionSlot) {
        super(items.span, new Step(items.span, target, body, sourceSlot, positionSlot));
        this.items = items;
        this.sourceSlot = sourceSlot;
        this.positionSlot = positionSlot;
    }

    @Override
    @Nullable
    Object run(VirtualFrame frame) {
        Object source = items.execute(frame);
        if (!(source instanceof RangeValue || source instanceof ListValue)) {
            try {
                source = Values.iterate(source);
            } catch (RuntimeException | VirtualMachineError e) {
                throw fail(e);
            }
        }
        frame.setObject(sourceSlot, source);
        frame.setLong(positionSlot, 0);
        return super.run(frame);
    }

    private static final class Step extends Round {
        private final int sourceSlot;
        private final int positionSlot;
        private final BranchProfile overRange = BranchProfile.create();
        private final BranchProfile overList = BranchProfile.create();
        private final BranchProfile overOther = BranchProfile.create();

        @Child
        private TargetNode target;

        Step(Span span, TargetNode target, StatementNode body, int sourceSlot, int positionSlot) {
            super(span, body);
            this.target = target;
            this.sourceSlot = sourceSlot;
            this.positionSlot = positionSlot;
        }

        @Override
        boolean advance(VirtualFrame frame) {
            Object source = frame.getObject(sourceSlot);
            long position = frame.getLong(positionSlot);
            frame.setLong(positionSlot, position + 1);
            if (source instanceof RangeValue range) {
                overRange.enter();
                if (position >= range.length()) {
                    return false;
                }
                target.writeLong(frame, range.at(position));
                return true;
            }
            Object item;
            if (source instanceof ListValue list) {
                overList.enter();
                item = position < list.size() ? list.get((int) position) : null;
            } else {
                overOther.enter();
                item = next(source);
            }
            if (item == null) {
                return false;
            }
            target.write(frame, Lease.escape(item));
            return true;
        }

        @TruffleBoundary
        private @Nullable Object next(Object source) {
            try {
                Iterator<?> iterator = (Iterator<?>) source;
                return iterator.hasNext() ? iterator.next() : null;
            } catch (RuntimeException | VirtualMachineError e) {
                throw fail(e);
            }
        }
    }
}
