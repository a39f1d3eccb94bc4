package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.profiles.BranchProfile;
import org.gleba.language.arrays.ArrayValue;
import org.gleba.language.arrays.ViewSite;
import org.gleba.language.builtins.Access;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Leased;
import org.gleba.language.values.ListValue;

/** Reads {@code container[subscripts]}. */
final class IndexNode extends LocatedNode {
    private final BranchProfile notList = BranchProfile.create();
    private final ViewSite views = new ViewSite();

    IndexNode(Span span) {
        super(span);
    }

    /** The position if this is a list and one int within it, and otherwise -1. */
    static int listPosition(Object container, Object[] subscripts) {
        if (subscripts.length == 1 && container instanceof ListValue list && subscripts[0] instanceof Long index) {
            long position = index < 0 ? index + list.size() : index;
            if (position >= 0 && position < list.size()) {
                return (int) position;
            }
        }
        return -1;
    }

    Object read(Object container, Object[] subscripts) {
        int position = listPosition(container, subscripts);
        if (position >= 0) {
            return Lease.escape(((ListValue) container).get(position));
        }
        notList.enter();
        try {
            Object element = container instanceof ArrayValue array
                    ? views.index(array, subscripts)
                    : Access.index(container, subscripts);
            if (container instanceof Leased) {
                Lease.hold(element);
                return element;
            }
            return Lease.escape(element);
        } catch (RuntimeException | VirtualMachineError e) {
            throw fail(e);
        }
    }

    /** The expression. */
    static final class Read extends ExpressionNode {
        @Child
        private ExpressionNode container;

        @Children
        private final ExpressionNode[] subscripts;

        @Child
        private IndexNode reader;

        Read(Span span, ExpressionNode container, ExpressionNode[] subscripts) {
            super(span);
            this.container = container;
            this.subscripts = subscripts;
            this.reader = new IndexNode(span);
        }

        @Override
        Object execute(VirtualFrame frame) {
            Object whole = container.execute(frame);
            Object[] positions = executeAll(frame, subscripts);
            Object element = reader.read(whole, positions);
            if (whole instanceof Leased) {
                Lease.drop(whole);
                Lease.dropAll(positions);
            }
            return element;
        }
    }
}
