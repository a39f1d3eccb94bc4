package org.gleba.repl.notebook;

import com.google.gson.JsonObject;
import java.util.List;

/**
 * A notebook's cells, before they have run.
 *
 * @param metadata what an {@code .ipynb} file says of the whole
 */
public record Notebook(List<NotebookCell> cells, JsonObject metadata) {
    private static final int MOST_CELLS = 5000;

    /** The extension of {@code name} tells an {@code .ipynb} file from a script. */
    public static Notebook parse(String name, String text) throws BadNotebook {
        String content = text.startsWith("\uFEFF") ? text.substring(1) : text;
        Notebook notebook = Format.of(name) == Format.IPYNB ? IpynbReader.read(content) : PercentScript.read(content);
        if (notebook.cells.size() > MOST_CELLS) {
            throw new BadNotebook("a notebook may have at most " + MOST_CELLS + " cells");
        }
        return notebook;
    }

    /** The text of each cell that can run, with its lines where they are in the file. */
    public List<String> code() {
        return cells.stream()
                .filter(NotebookCell::isRunnable)
                .map(NotebookCell::textInPlace)
                .toList();
    }
}
