package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExecutableNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gleba.language.runtime.CapturedScope;
import org.gleba.language.runtime.Cell;
import org.gleba.language.runtime.Closure;
import org.gleba.language.runtime.Globals;
import org.gleba.language.runtime.Local;
import org.gleba.language.syntax.Block;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Lease;
import org.jspecify.annotations.Nullable;

/**
 * Code that a tool evaluates in a script's frame. That frame's layout is settled, so the code is a function of its own,
 * which captures a copy of each variable that it names and that has no cell.
 */
final class InlineCode extends ExecutableNode {
    private final Globals globals;
    private final Fusion interrupted;
    private final Closure.Code code;
    private final Map<String, FrameVariable> visible = new HashMap<>();
    private final List<Local> named = new ArrayList<>();

    InlineCode(Scripts scripts, Block block, Site site) {
        super(scripts.language());
        globals = site.scope.globals();
        interrupted = site.scope.layout().fusion();
        Scope outer = new Scope(globals).innerBlock();
        for (VisibleBlock around : VisibleBlock.around(site, true)) {
            for (FrameVariable variable : around.variables()) {
                Local local = variable.local();
                if (visible.putIfAbsent(local.name(), variable) == null) {
                    outer.announce(local.name(), local.kind());
                    outer.declare(local.name());
                }
            }
        }
        Scope scope = outer.innerFunction();
        code = new StatementBuilder(scripts, globals, null).inline(block, scope);
        for (CellAccess access : scope.layout().captures()) {
            named.add(access.local());
        }
    }

    @Override
    public Object execute(VirtualFrame frame) {
        return evaluate(frame.materialize());
    }

    @TruffleBoundary
    private Object evaluate(MaterializedFrame frame) {
        interrupted.computeAll(frame);
        Cell[] cells = new Cell[named.size()];
        List<Copy> copies = new ArrayList<>();
        for (int i = 0; i < cells.length; i++) {
            FrameVariable variable =
                    Objects.requireNonNull(visible.get(named.get(i).name()));
            Object value = variable.read(frame);
            Cell cell = variable.cell(frame);
            if (cell == null) {
                cell = new Cell();
                if (value != null) {
                    cell.set(value);
                }
                copies.add(new Copy(variable, cell, value));
            }
            cells[i] = cell;
        }
        try {
            Closure closure = new Closure(code, new CapturedScope(named, cells, globals));
            return Lease.escape(closure.call(new Object[0], GlebaValue.NO_NAMES));
        } finally {
            for (Copy copy : copies) {
                copy.writeBack(frame);
            }
        }
    }

    private record Copy(
            FrameVariable variable, Cell cell, @Nullable Object original) {
        void writeBack(MaterializedFrame frame) {
            Object value = cell.get();
            if (value != null && value != original && variable.isWritable(frame)) {
                variable.write(frame, value);
            }
        }
    }
}
