package org.gleba.repl.notebook;

import java.util.Map;
import org.gleba.repl.session.Failure;

/** One of the things that a cell has put out. */
sealed interface CellOutput {
    /** {@code stream} is stdout or stderr. */
    record Printed(String stream, String text) implements CellOutput {}

    /** A display, or the cell's own value, by MIME type. */
    record Shown(Map<String, String> bundle, boolean isResult) implements CellOutput {}

    record Failed(Failure failure) implements CellOutput {}
}
