package org.gleba.repl.notebook;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the cells of a Jupyter notebook, and leaves its old outputs behind. */
final class IpynbReader {
    private IpynbReader() {}

    static Notebook read(String text) throws BadNotebook {
        if (!(parse(text) instanceof JsonObject root) || !root.has("nbformat")) {
            throw new BadNotebook("it is not a Jupyter notebook");
        }
        if (!root.get("nbformat").equals(new JsonPrimitive(IpynbWriter.VERSION))) {
            throw new BadNotebook("its nbformat is not " + IpynbWriter.VERSION);
        }
        if (!(root.get("cells") instanceof JsonArray elements)) {
            throw new BadNotebook("it has no list of cells");
        }
        List<NotebookCell> cells = new ArrayList<>();
        for (JsonElement element : elements) {
            cells.add(cell(element instanceof JsonObject cell ? cell : new JsonObject(), cells.size() + 1));
        }
        return new Notebook(cells, Json.object(root, "metadata"));
    }

    private static @Nullable JsonElement parse(String text) throws BadNotebook {
        try {
            return new GsonBuilder().setStrictness(Strictness.STRICT).create().fromJson(text, JsonElement.class);
        } catch (JsonParseException _) {
            throw new BadNotebook("it is not valid JSON");
        }
    }

    private static NotebookCell cell(JsonObject cell, int number) throws BadNotebook {
        String source = Json.text(cell.get("source"));
        if (source == null) {
            throw new BadNotebook("cell " + number + " has no source");
        }
        for (NotebookCell.Kind kind : NotebookCell.Kind.values()) {
            if (kind.id().equals(Json.string(cell, "cell_type"))) {
                cell.keySet().retainAll(Set.of("id", "metadata", "attachments"));
                return new NotebookCell(kind, source, 0, cell);
            }
        }
        throw new BadNotebook("cell " + number + " is not code, markdown or raw");
    }
}
