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

    private final Holdings holdings;

    SequenceNode(Span span, int[] cellSlots, StatementNode... statements) {
        this(span, cellSlots, new Holdings(), statements);
    }

    SequenceNode(Span span, int[] cellSlots, Holdings holdings, StatementNode... statements) {
        super(span);
        this.holdings = holdings;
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
        try {
            for (StatementNode statement : statements) {
                Object jump = statement.run(frame);
                if (jump != null) {
                    return jump;
                }
            }
            return null;
        } finally {
            holdings.endBlock(frame);
        }
    }
}
