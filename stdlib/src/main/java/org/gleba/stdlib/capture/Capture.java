package org.gleba.stdlib.capture;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.ForeignModule;
import org.gleba.interop.gpu.WorkTally;
import org.gleba.language.device.Launch;
import org.gleba.language.device.Session;
import org.gleba.language.excerpt.ExcerptWriter;
import org.jspecify.annotations.Nullable;

/** Writes each launch of a thread into an archive. The launch runs alone, between two snapshots of its memory. */
final class Capture implements Launch.Watcher {
    private final Session session;
    private final ArchiveWriter archive;
    private final WorkTally others;
    private final ModuleWriter modules;
    private final JsonArray launches = new JsonArray();
    private boolean faulted;
    private @Nullable IOException failure;

    Capture(Session session, ArchiveWriter archive, WorkTally others) {
        this.session = session;
        this.archive = archive;
        this.others = others;
        modules = new ModuleWriter(archive);
    }

    boolean isEmpty() {
        return launches.isEmpty();
    }

    boolean hasFault() {
        return faulted;
    }

    @Override
    public void around(Launch launch, Runnable run) {
        if (others.isRecording()) {
            run.run();
        } else if (launches.size() == Layout.MOST_LAUNCHES) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a capture holds at most " + Layout.MOST_LAUNCHES + " launches",
                    "capture only the launches in question");
        } else {
            others.leaveOut(() -> {
                try {
                    record(launch, run);
                } catch (IOException broken) {
                    failure = broken;
                    throw new GlebaError(ErrorKind.IO, "cannot write the capture: " + broken.getMessage());
                }
            });
        }
    }

    private void record(Launch launch, Runnable run) throws IOException {
        // An earlier launch's fault must not be taken for this one's.
        launch.context().sync();
        JsonObject json = new JsonObject();
        Snapshots memory = describe(launch, json);
        memory.take("before", archive);
        GlebaError fault = Faulting.run(launch.context(), run);
        boolean lost = fault instanceof DeviceLost;
        if (fault instanceof DeviceLost loss) {
            fault = session.explain(loss);
        }
        if (!lost) {
            memory.take("after", archive);
        }
        launches.add(json);
        if (fault != null) {
            JsonObject described = new JsonObject();
            described.addProperty("kind", fault.kind().label());
            described.addProperty("message", fault.getMessage());
            described.addProperty("fatal", lost);
            json.add("fault", described);
            faulted = true;
            throw fault;
        }
    }

    private Snapshots describe(Launch launch, JsonObject json) throws IOException {
        ExcerptWriter source = launch.code() instanceof Launch.GlebaCode code ? code.source() : null;
        ValueWriter values = new ValueWriter(source);
        json.addProperty("kernel", launch.name());
        json.addProperty("device", launch.context().device().id());
        json.addProperty("device_name", launch.context().device().info().name());
        JsonObject geometry = new JsonObject();
        launch.geometry().forEach((name, value) -> geometry.add(name, values.write(value, name)));
        json.add("geometry", geometry);
        json.add("arguments", arguments(launch, values));
        Map<Buffer, String> variables = new HashMap<>();
        if (source != null) {
            byte[] text = source.text().getBytes(StandardCharsets.UTF_8);
            json.addProperty("source", archive.add("kernels/" + launch.name(), ".gleba", text));
        } else if (launch.code() instanceof Launch.ModuleCode code) {
            json.addProperty("module", modules.add(code));
            if (code.signature() != null) {
                json.add("signature", values.write(code.signature(), "signature"));
            }
            json.add("variables", variables(code.module(), values, variables));
        }
        Snapshots memory = new Snapshots(values, variables);
        json.add("memory", memory.json());
        return memory;
    }

    private static JsonArray arguments(Launch launch, ValueWriter values) {
        JsonArray arguments = new JsonArray();
        for (Launch.Parameter parameter : launch.parameters()) {
            JsonObject argument = new JsonObject();
            String name = parameter.name();
            if (name != null) {
                argument.addProperty("name", name);
            }
            argument.addProperty("type", parameter.type());
            argument.add(
                    "value", values.write(launch.arguments().get(arguments.size()), name == null ? "argument" : name));
            arguments.add(argument);
        }
        return arguments;
    }

    private static JsonObject variables(ForeignModule module, ValueWriter values, Map<Buffer, String> names) {
        JsonObject variables = new JsonObject();
        for (String name : module.globalNames()) {
            Buffer variable = module.global(name);
            if (variable != null) {
                names.put(variable, name);
                variables.add(name, values.buffer(variable));
            }
        }
        return variables;
    }

    /** A script may have caught the error of a write, after which the archive is of no use. */
    void finish() throws IOException {
        if (failure != null) {
            throw failure;
        }
        JsonObject manifest = new JsonObject();
        manifest.addProperty("format", Layout.FORMAT);
        manifest.addProperty("version", Layout.VERSION);
        manifest.add("launches", launches);
        manifest.add("modules", modules.json());
        JsonObject omitted = new JsonObject();
        others.counts().forEach((work, count) -> omitted.addProperty(work.name(), count));
        manifest.add("omitted", omitted);
        archive.finish(manifest);
    }
}
