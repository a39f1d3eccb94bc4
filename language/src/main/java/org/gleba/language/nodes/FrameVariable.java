package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.MaterializedFrame;
import java.util.List;
import org.gleba.language.runtime.Cell;
import org.gleba.language.runtime.Closure;
import org.gleba.language.runtime.Local;
import org.gleba.language.syntax.Parameter;
import org.gleba.language.values.Lease;
import org.jspecify.annotations.Nullable;

/**
 * A local or captured variable, as a tool reaches it. Tools count no holds, so whatever passes through here escapes.
 *
 * @param owner the block that declares it, or null if another function does
 */
record FrameVariable(CellAccess access, @Nullable Scope owner) {
    Local local() {
        return access.local();
    }

    /** Null until it has a value. */
    @Nullable
    Object read(MaterializedFrame frame) {
        Cell cell = cell(frame);
        Object value = cell != null ? cell.read() : frame.getValue(local().slot());
        if (value == null && owner != null && owner.isFunction()) {
            value = argument(frame);
        }
        return value == null ? null : Lease.escape(value);
    }

    /** On entry to a function, its parameters have yet to take their arguments. */
    private @Nullable Object argument(Frame frame) {
        Object[] arguments = frame.getArguments();
        List<Parameter> parameters = ((Closure) arguments[0]).code().syntax().parameters();
        for (int i = 0; i < parameters.size(); i++) {
            if (parameters.get(i).name().equals(local().name())) {
                return arguments[i + 1];
            }
        }
        return null;
    }

    boolean isWritable(MaterializedFrame frame) {
        return !local().isFixed() && (cell(frame) != null || frame.getValue(local().slot()) != null);
    }

    void write(MaterializedFrame frame, Object value) {
        Cell cell = cell(frame);
        if (cell != null) {
            cell.set(Lease.escape(value));
        } else if (owner != null) {
            owner.holdingsOf(local()).store(frame, local().slot(), Lease.escape(value));
        }
    }

    /** Null unless it is captured, and its cell has been made. */
    @Nullable
    Cell cell(MaterializedFrame frame) {
        if (owner == null) {
            return access.cell(frame);
        }
        return frame.getValue(local().slot()) instanceof Cell cell ? cell : null;
    }
}
