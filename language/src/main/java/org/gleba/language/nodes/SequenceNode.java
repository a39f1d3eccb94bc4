package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import org.gleba.language.runtime.Cell;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** The statements of a block, after new cells for those of its names that functions capture. */
final class SequenceNode extends StatementNode {
    @CompilationFinal(dimensions = 1)
    private final int[] cellSlots;

    @Children
    private final StatementNode[] statements;

    SequenceNode(Span span, int[] cellSlots, StatementNode... statements) {
        super(span);
        this.cellSlots = cellSlots;
        this.statements = statements;
    }

    @Override
    @ExplodeLoop
    @Nullable
    Object run(VirtualFrame frame) {
        for (int slot : cellSlots) {
            frame.setObject(slot, new Cell());
        }
        for (StatementNode statement : statements) {
            Object jump = statement.run(frame);
            if (jump != null) {
                return jump;
            }
        }
        return null;
    }
}
