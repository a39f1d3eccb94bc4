package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.UnexpectedResultException;
import org.gleba.language.runtime.Cell;
import org.gleba.language.runtime.Local;
import org.gleba.language.syntax.Span;

/** Reads a name that a block or function declared. */
final class ReadLocalNode extends ExpressionNode {
    private final CellAccess access;
    private final Local local;
    private final int slot;

    ReadLocalNode(Span span, CellAccess access) {
        super(span);
        this.access = access;
        this.local = access.local();
        this.slot = local.slot();
    }

    @Override
    Object execute(VirtualFrame frame) {
        if (!local.isCaptured()) {
            return frame.getValue(slot);
        }
        Object value = access.cell(frame).get();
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
