package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.UnexpectedResultException;
import org.gleba.language.runtime.Cell;
import org.gleba.language.runtime.Local;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Lease;

/** Reads a name that a block or function declared. */
final class ReadLocalNode extends ExpressionNode {
    private final CellAccess access;
    private final Local local;
    private final int slot;

    private final boolean takes;

    ReadLocalNode(Span span, CellAccess access) {
        this(span, access, false);
    }

    private ReadLocalNode(Span span, CellAccess access, boolean takes) {
        super(span);
        this.takes = takes;
        this.access = access;
        this.local = access.local();
        this.slot = local.slot();
    }

    /** The one read of a temporary, which takes over its hold. */
    static ReadLocalNode taking(Span span, CellAccess temporary) {
        return new ReadLocalNode(span, temporary, true);
    }

    @Override
    Object execute(VirtualFrame frame) {
        if (!local.isCaptured()) {
            Object value = frame.getValue(slot);
            if (!takes) {
                Lease.hold(value);
            }
            return value;
        }
        Object value = access.cell(frame).read();
        if (value == null) {
            CompilerDirectives.transferToInterpreter();
            throw fail(NameErrors.tooEarly(local.name()));
        }
        return value;
    }

    @Override
    long executeLong(VirtualFrame frame) throws UnexpectedResultException {
        if (local.isCaptured()) {
            Cell cell = access.cell(frame);
            return cell.isLong() ? cell.getLong() : super.executeLong(frame);
        }
        return frame.isLong(slot) ? frame.getLong(slot) : super.executeLong(frame);
    }

    @Override
    double executeDouble(VirtualFrame frame) throws UnexpectedResultException {
        if (local.isCaptured()) {
            Cell cell = access.cell(frame);
            return cell.isDouble() ? cell.getDouble() : super.executeDouble(frame);
        }
        return frame.isDouble(slot) ? frame.getDouble(slot) : super.executeDouble(frame);
    }
}
