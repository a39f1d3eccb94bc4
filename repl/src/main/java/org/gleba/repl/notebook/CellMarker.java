package org.gleba.repl.notebook;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The line that starts a cell: {@code # %% title [type] key=value}.
 *
 * @param magic the line that Jupytext has made into the options {@code language} and {@code magic_args}, or empty
 */
record CellMarker(NotebookCell.Kind kind, String magic, JsonObject metadata) {
    private static final Pattern PERCENT = Pattern.compile("#\\s*+%%++(?=[\\s\\[]|$)");
    private static final Pattern NBCONVERT = Pattern.compile("#\\s*+(In\\[[\\d ]*+]:?|<codecell>|<markdowncell>)\\s*+");
    private static final Pattern TYPE = Pattern.compile("\\[(markdown|md|raw)]");
    private static final Pattern OPTION =
            Pattern.compile("(?<!\\S)([\\w.-]++)=(\"[^\"]*+\"|'[^']*+'|\\[[^\\[\\]]*+]|\\S++)");

    static CellMarker plain(NotebookCell.Kind kind) {
        return new CellMarker(kind, "", new JsonObject());
    }

    /** Null for any other line. */
    static @Nullable CellMarker of(String line) {
        if (NBCONVERT.matcher(line).matches()) {
            return plain(line.contains("markdown") ? NotebookCell.Kind.MARKDOWN : NotebookCell.Kind.CODE);
        }
        Matcher start = PERCENT.matcher(line);
        return start.lookingAt() ? describedBy(line.substring(start.end())) : null;
    }

    private static CellMarker describedBy(String words) {
        JsonObject options = new JsonObject();
        int titleEnd = words.length();
        int brace = words.indexOf("{\"");
        if (brace >= 0 && value(words.substring(brace)) instanceof JsonObject all) {
            options = all;
            titleEnd = brace;
        }
        for (Matcher option = OPTION.matcher(words.substring(0, titleEnd)); option.find(); ) {
            JsonElement value = value(option.group(2));
            if (value != null) {
                options.add(option.group(1), value);
                titleEnd = Math.min(titleEnd, option.start());
            }
        }
        Matcher type = TYPE.matcher(words.substring(0, titleEnd));
        NotebookCell.Kind kind = !type.find()
                ? NotebookCell.Kind.CODE
                : type.group(1).equals("raw") ? NotebookCell.Kind.RAW : NotebookCell.Kind.MARKDOWN;
        return new CellMarker(
                kind, magic(options), metadata(type.replaceFirst("").strip(), options));
    }

    /** Null unless it is JSON. A bare word, as in a title, is not. */
    private static @Nullable JsonElement value(String text) {
        try {
            JsonElement value = JsonParser.parseString(text);
            return Json.isString(value) && value.getAsString().equals(text) ? null : value;
        } catch (JsonParseException _) {
            return null;
        }
    }

    private static String magic(JsonObject options) {
        String language = Json.string(options, "language");
        if (language.isEmpty() || language.equals("gleba")) {
            return "";
        }
        return ("%%" + (language.equals("javascript") ? "js" : language) + " " + Json.string(options, "magic_args"))
                .strip();
    }

    /** Only what is sure to be valid in an {@code .ipynb} file. */
    private static JsonObject metadata(String title, JsonObject options) {
        JsonObject metadata = new JsonObject();
        if (!title.isEmpty()) {
            metadata.addProperty("title", title);
        }
        if (options.get("tags") instanceof JsonArray given) {
            JsonArray tags = new JsonArray();
            given.asList().stream()
                    .filter(Json::isString)
                    .map(JsonElement::getAsString)
                    .filter(tag -> !tag.isEmpty() && !tag.contains(","))
                    .distinct()
                    .forEach(tags::add);
            metadata.add("tags", tags);
        }
        return metadata;
    }
}
