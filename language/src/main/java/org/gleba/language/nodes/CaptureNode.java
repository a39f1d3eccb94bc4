package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import java.util.List;
import org.gleba.language.runtime.CapturedScope;
import org.gleba.language.runtime.Cell;
import org.gleba.language.runtime.Globals;
import org.gleba.language.runtime.Local;
import org.gleba.language.syntax.Span;

/** Gathers the cells that a function or kernel needs from around it, into a {@link CapturedScope}. */
final class CaptureNode extends ExpressionNode {
    private final List<Local> locals;
    private final Globals globals;

    @CompilationFinal(dimensions = 1)
    private final CellAccess[] sources;

    CaptureNode(Span span, List<Local> locals, CellAccess[] sources, Globals globals) {
        super(span);
        this.locals = locals;
        this.sources = sources;
        this.globals = globals;
    }

    @Override
    @ExplodeLoop
    CapturedScope execute(VirtualFrame frame) {
        Cell[] cells = new Cell[sources.length];
        for (int i = 0; i < sources.length; i++) {
            cells[i] = sources[i].cell(frame);
        }
        return new CapturedScope(locals, cells, globals);
    }
}
