package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import org.gleba.language.arrays.ArrayValue;
import org.gleba.language.arrays.Deferred;
import org.gleba.language.arrays.ViewSite;
import org.gleba.language.device.Subscripts;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Leased;
import org.jspecify.annotations.Nullable;

/** Assigns to an element or member, with or without an operator. The order of evaluation is Python's. */
final class AssignNode extends StatementNode {
    @Child
    private PlaceNode place;

    @Child
    private @Nullable BinaryNode operator;

    @Child
    private ExpressionNode value;

    private final ViewSite targets = new ViewSite();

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
            PlaceNode.Spot spot = place.locate(frame);
            store(frame, spot, result instanceof Deferred deferred ? computeFor(spot, deferred) : result);
            return null;
        }
        PlaceNode.Spot spot = place.locate(frame);
        Object old = place.read(spot);
        boolean copied = spot.container() instanceof Leased && isSelection(spot);
        if (copied) {
            Lease.hold(old);
        }
        Object result = operator.executeOn(frame, old, value.execute(frame));
        store(frame, spot, copied && result == BinaryNode.UPDATED ? old : result);
        return null;
    }

    private void store(VirtualFrame frame, PlaceNode.Spot spot, Object result) {
        if (result != BinaryNode.UPDATED) {
            place.write(frame, spot, result);
        }
        if (spot.container() instanceof Leased) {
            Lease.drop(result);
            spot.dropHolds();
        }
    }

    /** A mask or a list of indices gives a copy, so an update of that has to be written back. */
    @TruffleBoundary
    private static boolean isSelection(PlaceNode.Spot spot) {
        return Subscripts.isSelection(spot.subscripts());
    }

    /** Gives what is left to store, or {@link BinaryNode#UPDATED}. */
    @TruffleBoundary
    private Object computeFor(PlaceNode.Spot spot, Deferred result) {
        try {
            boolean stored = place instanceof PlaceNode.Element
                    && spot.container() instanceof ArrayValue buffer
                    && result.storeIn(targets, buffer, spot.subscripts());
            return stored ? BinaryNode.UPDATED : Deferred.settle(result);
        } catch (RuntimeException | VirtualMachineError e) {
            throw place.fail(e);
        }
    }
}
