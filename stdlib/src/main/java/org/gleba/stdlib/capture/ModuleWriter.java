package org.gleba.stdlib.capture;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.foreign.SourceTree;
import org.gleba.interop.gpu.ForeignModule;
import org.gleba.language.device.Launch;
import org.jspecify.annotations.Nullable;

/** Stores each module that a capture's launches come from, once. */
final class ModuleWriter {
    private final ArchiveWriter archive;
    private final JsonArray described = new JsonArray();
    private final Map<ForeignModule, Integer> numbers = new WeakHashMap<>();

    ModuleWriter(ArchiveWriter archive) {
        this.archive = archive;
    }

    JsonArray json() {
        return described;
    }

    /** Gives its place in the list. */
    int add(Launch.ModuleCode code) throws IOException {
        Integer number = numbers.get(code.module());
        if (number == null) {
            described.add(describe(code.source(), code.module().sources(), "modules/" + described.size() + "/"));
            number = described.size() - 1;
            numbers.put(code.module(), number);
        }
        return number;
    }

    private JsonObject describe(ModuleSource source, @Nullable SourceTree tree, String folder) throws IOException {
        JsonObject json = new JsonObject();
        JsonObject files = new JsonObject();
        json.addProperty("lang", source.format().label());
        if (tree == null) {
            Path file = source.file();
            String name = file == null ? "source." + source.format().label() : String.valueOf(file.getFileName());
            json.addProperty("main", name);
            files.addProperty(
                    name, archive.add(folder + name, "", source.content().toArray(ValueLayout.JAVA_BYTE)));
        } else {
            json.addProperty("main", tree.main());
            for (Map.Entry<String, String> file : tree.files().entrySet()) {
                byte[] text = file.getValue().getBytes(StandardCharsets.UTF_8);
                files.addProperty(file.getKey(), archive.add(folder + file.getKey(), "", text));
            }
        }
        json.add("files", files);
        json.add("include", Fields.array(tree == null ? List.of() : tree.include()));
        json.add("options", Fields.array(tree == null ? List.of() : tree.options()));
        JsonObject defines = new JsonObject();
        source.defines().forEach(defines::addProperty);
        json.add("defines", defines);
        JsonObject jit = new JsonObject();
        source.jit().forEach((name, value) -> jit.add(name, new ValueWriter(null).write(value, name)));
        json.add("jit", jit);
        return json;
    }
}
