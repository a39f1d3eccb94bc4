package org.gleba.repl.notebook;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.gleba.repl.session.Failure;
import org.jspecify.annotations.Nullable;

/**
 * What came of a cell.
 *
 * @param number its place among the cells that ran, from 1; 0 for prose and for an empty cell
 */
record CellRun(NotebookCell cell, int number, List<CellOutput> outputs, Instant start, Duration time) {
    static CellRun idle(NotebookCell cell) {
        return new CellRun(cell, 0, List.of(), Instant.EPOCH, Duration.ZERO);
    }

    /** The same outputs, for the same code in a file that has been read again. */
    CellRun keptFor(NotebookCell same) {
        return new CellRun(same, number, outputs, start, time);
    }

    @Nullable
    Failure failure() {
        return !outputs.isEmpty() && outputs.getLast() instanceof CellOutput.Failed(Failure failure) ? failure : null;
    }
}
