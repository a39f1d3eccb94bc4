package org.gleba.language.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import org.gleba.language.runtime.Cell;
import org.gleba.language.runtime.Closure;
import org.gleba.language.runtime.Local;

/**
 * How a function reaches a local name.
 *
 * @param capture the name's position among the function's captures, or {@link #OWN}
 */
record CellAccess(Local local, int capture) {
    static final int OWN = -1;

    /** Only for a captured name. */
    Cell cell(VirtualFrame frame) {
        if (capture == OWN) {
            return (Cell) frame.getObject(local.slot());
        }
        return ((Closure) frame.getArguments()[0]).scope().cell(capture);
    }
}
