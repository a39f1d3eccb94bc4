package org.gleba.repl.notebook;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.gleba.repl.session.Failure;

/** A notebook with its outputs. */
public final class NotebookRun {
    private final String name;
    private final Notebook notebook;
    private final List<CellRun> cells;
    private final int evaluated;

    NotebookRun(String name, Notebook notebook, List<CellRun> cells, int evaluated) {
        this.name = name;
        this.notebook = notebook;
        this.cells = cells;
        this.evaluated = evaluated;
    }

    /** How many cells ran this time. */
    public int evaluated() {
        return evaluated;
    }

    public List<Failure> failures() {
        return cells.stream().map(CellRun::failure).filter(Objects::nonNull).toList();
    }

    public String as(Format format) {
        return switch (format) {
            case HTML -> Page.of(Path.of(name), Json.string(notebook.metadata(), "title"), cells);
            case IPYNB -> IpynbWriter.write(notebook.metadata(), cells);
        };
    }
}
