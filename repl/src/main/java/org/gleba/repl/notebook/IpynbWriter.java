package org.gleba.repl.notebook;

import com.google.gson.FormattingStyle;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.gleba.repl.session.Failure;

/** Writes nbformat 4.5. */
final class IpynbWriter {
    static final int VERSION = 4;
    private static final int MINOR_VERSION = 5;
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9_-]{1,64}");

    private IpynbWriter() {}

    static String write(JsonObject given, List<CellRun> runs) {
        JsonArray cells = new JsonArray();
        Set<String> ids = new HashSet<>();
        for (CellRun run : runs) {
            String id = Json.string(run.cell().extras(), "id");
            for (int number = cells.size() + 1; !ID.matcher(id).matches() || !ids.add(id); number += runs.size()) {
                id = "cell-" + number;
            }
            cells.add(cell(run, id));
        }
        JsonObject metadata = given.deepCopy();
        metadata.add("kernelspec", strings("display_name", "Gleba", "language", "gleba", "name", "gleba"));
        metadata.add(
                "language_info",
                strings("file_extension", ".gleba", "mimetype", "application/x-gleba", "name", "gleba"));
        JsonObject root = new JsonObject();
        root.add("cells", cells);
        root.add("metadata", metadata);
        root.addProperty("nbformat", VERSION);
        root.addProperty("nbformat_minor", MINOR_VERSION);
        return new GsonBuilder()
                        .setFormattingStyle(FormattingStyle.PRETTY.withIndent(" "))
                        .disableHtmlEscaping()
                        .serializeNulls()
                        .create()
                        .toJson(root)
                + "\n";
    }

    private static JsonObject cell(CellRun run, String id) {
        NotebookCell source = run.cell();
        JsonObject cell = strings("cell_type", source.kind().id(), "id", id);
        JsonObject metadata = Json.object(source.extras(), "metadata").deepCopy();
        cell.add("metadata", metadata);
        cell.add("source", lines(source.text()));
        if (source.kind() == NotebookCell.Kind.CODE) {
            cell.addProperty("execution_count", source.isRunnable() ? Integer.valueOf(run.number()) : null);
            JsonArray outputs = new JsonArray();
            run.outputs().forEach(output -> outputs.add(output(output, run.number())));
            cell.add("outputs", outputs);
        } else if (source.extras().get("attachments") instanceof JsonObject attachments) {
            cell.add("attachments", attachments);
        }
        if (source.isRunnable()) {
            String end = run.start().plus(run.time()).toString();
            metadata.add(
                    "execution", strings("iopub.execute_input", run.start().toString(), "shell.execute_reply", end));
        }
        return cell;
    }

    private static JsonObject output(CellOutput output, int number) {
        return switch (output) {
            case CellOutput.Printed(String stream, String text) -> {
                JsonObject printed = strings("output_type", "stream", "name", stream);
                printed.add("text", lines(text));
                yield printed;
            }
            case CellOutput.Shown(Map<String, String> bundle, boolean isResult) -> {
                JsonObject shown = strings("output_type", isResult ? "execute_result" : "display_data");
                JsonObject data = new JsonObject();
                bundle.keySet().stream().sorted().forEach(type -> data.addProperty(type, bundle.get(type)));
                shown.add("data", data);
                shown.add("metadata", new JsonObject());
                if (isResult) {
                    shown.addProperty("execution_count", number);
                }
                yield shown;
            }
            case CellOutput.Failed(Failure failure) -> {
                JsonObject error =
                        strings("output_type", "error", "ename", failure.kind(), "evalue", failure.message());
                JsonArray traceback = new JsonArray();
                failure.report().lines().forEach(traceback::add);
                error.add("traceback", traceback);
                yield error;
            }
        };
    }

    /** Each with its newline. */
    private static JsonArray lines(String text) {
        JsonArray lines = new JsonArray();
        for (int start = 0; start < text.length(); ) {
            int newline = text.indexOf('\n', start);
            int end = newline < 0 ? text.length() : newline + 1;
            lines.add(text.substring(start, end));
            start = end;
        }
        return lines;
    }

    private static JsonObject strings(String... namesAndValues) {
        JsonObject object = new JsonObject();
        for (int at = 0; at < namesAndValues.length; at += 2) {
            object.addProperty(namesAndValues[at], namesAndValues[at + 1]);
        }
        return object;
    }
}
