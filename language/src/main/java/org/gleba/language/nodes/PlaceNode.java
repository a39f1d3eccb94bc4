package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.profiles.BranchProfile;
import java.util.Objects;
import org.gleba.language.builtins.Access;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Leased;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/**
 * The left side of an assignment to an element or member. Vectors and structs never change, so writing to a part of one
 * writes a changed copy to the place that held it.
 */
abstract class PlaceNode extends LocatedNode {
    /** A place with its operands evaluated. */
    @SuppressWarnings("ArrayRecordComponent")
    record Spot(@Nullable Spot parent, Object container, Object[] subscripts) {
        /** Ends an assignment to a part of a buffer. */
        @TruffleBoundary
        void dropHolds() {
            for (Spot spot = this; spot.parent != null && spot.container instanceof Leased; spot = spot.parent) {
                Lease.drop(spot.container);
                Lease.dropAll(spot.subscripts);
            }
        }
    }

    private static final Object[] NO_SUBSCRIPTS = {};

    PlaceNode(Span span) {
        super(span);
    }

    abstract Spot locate(VirtualFrame frame);

    abstract Object read(Spot spot);

    abstract void write(VirtualFrame frame, Spot spot, Object value);

    /** Where a chain of elements and members starts: a name, or with no target any other expression. */
    static final class Start extends PlaceNode {
        @Child
        private ExpressionNode value;

        @Child
        private @Nullable TargetNode target;

        Start(ExpressionNode value, @Nullable TargetNode target) {
            super(value.span);
            this.value = value;
            this.target = target;
        }

        @Override
        Spot locate(VirtualFrame frame) {
            return new Spot(null, value.execute(frame), NO_SUBSCRIPTS);
        }

        @Override
        Object read(Spot spot) {
            return spot.container();
        }

        @Override
        void write(VirtualFrame frame, Spot spot, Object changed) {
            if (target == null) {
                CompilerDirectives.transferToInterpreter();
                throw fail(Errors.type(
                        "cannot assign to a part of " + Values.describe(changed) + " that no variable holds"));
            }
            target.write(frame, changed);
        }
    }

    /** An element or member of another place. */
    abstract static class Part extends PlaceNode {
        @Child
        private PlaceNode parent;

        @Children
        private final ExpressionNode[] subscripts;

        Part(Span span, PlaceNode parent, ExpressionNode... subscripts) {
            super(span);
            this.parent = parent;
            this.subscripts = subscripts;
        }

        /** Null if the container itself was changed, and otherwise its changed copy. */
        abstract @Nullable Object set(Object container, Object[] subscripts, Object value);

        @Override
        final Spot locate(VirtualFrame frame) {
            Spot outer = parent.locate(frame);
            return new Spot(outer, parent.read(outer), ExpressionNode.executeAll(frame, subscripts));
        }

        @Override
        final void write(VirtualFrame frame, Spot spot, Object value) {
            Object copy;
            try {
                copy = set(spot.container(), spot.subscripts(), value);
            } catch (RuntimeException | VirtualMachineError e) {
                throw fail(e);
            }
            if (copy != null) {
                parent.write(frame, Objects.requireNonNull(spot.parent()), copy);
            }
        }
    }

    static final class Element extends Part {
        @Child
        private IndexNode reader;

        private final BranchProfile notList = BranchProfile.create();

        Element(Span span, PlaceNode parent, ExpressionNode[] subscripts) {
            super(span, parent, subscripts);
            this.reader = new IndexNode(span);
        }

        @Override
        Object read(Spot spot) {
            return reader.read(spot.container(), spot.subscripts());
        }

        @Override
        @Nullable
        Object set(Object container, Object[] subscripts, Object value) {
            int position = IndexNode.listPosition(container, subscripts);
            if (position >= 0) {
                ((ListValue) container).set(position, value);
                return null;
            }
            notList.enter();
            return Access.setIndex(container, subscripts, value);
        }
    }

    static final class Member extends Part {
        private final String name;

        @Child
        private MemberNode reader;

        Member(Span span, PlaceNode parent, String name) {
            super(span, parent);
            this.name = name;
            this.reader = MemberNodeGen.create(span, name, new ConstantNode(span, Nil.VALUE));
        }

        @Override
        Object read(Spot spot) {
            Lease.hold(spot.container());
            return reader.executeOn(spot.container());
        }

        @Override
        @Nullable
        Object set(Object container, Object[] subscripts, Object value) {
            return Access.setMember(container, name, value);
        }
    }
}
