package org.gleba.stdlib.capture;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.language.device.Launch;
import org.gleba.language.device.SavedKernels;
import org.gleba.language.excerpt.Excerpt;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Printer;
import org.jspecify.annotations.Nullable;

/** Finds each launch's kernel, in the capture or among the edits. A source is compiled once for each context. */
final class KernelReader implements AutoCloseable {
    private final List<Fields> modules;
    private final Sources sources;
    private final Edits edits;
    private final ModuleReader builder;
    private final Map<List<Object>, Found> kernels = new HashMap<>();
    private final Map<List<Object>, ModuleReader.Built> built = new HashMap<>();

    /** A Gleba kernel has a {@code source}, and any other a {@code module}. {@code edit} is the user's file. */
    record Found(
            Object kernel,
            @Nullable Excerpt source,
            @Nullable GlebaValue module,
            @Nullable Path edit) {}

    KernelReader(Archive archive, Sources sources, Edits edits) {
        modules = archive.manifest().objects("modules");
        this.sources = sources;
        this.edits = edits;
        builder = new ModuleReader(sources, edits);
    }

    /** Null for a Gleba kernel. */
    @Nullable
    ModuleFormat formatOf(Fields launch) {
        return launch.has("source") ? null : ModuleReader.formatOf(launch.pick("module", modules));
    }

    /** The context is the current one. */
    Found find(Fields launch, DeviceContext context) throws IOException {
        String name = launch.text("kernel");
        if (!launch.has("source")) {
            return inModule(launch, name, context);
        }
        List<Object> key = List.of(launch.text("source"), name);
        Found found = kernels.get(key);
        if (found == null) {
            found = inScript(launch.text("source"), name);
            kernels.put(key, found);
        }
        return found;
    }

    private Found inScript(String file, String name) throws IOException {
        Excerpt captured = new Excerpt(file, ModuleSource.decode(sources.read(file)), null);
        Object original = SavedKernels.kernel(captured, name);
        if (original == null) {
            throw new Damage("its file " + Printer.brief(file) + " lacks the kernel " + Printer.brief(name));
        }
        Path edit = edits.of(file, true);
        if (edit != null) {
            Excerpt edited = new Excerpt(edit.toString(), ModuleSource.decode(Sources.readFile(edit)), captured);
            Object kernel = SavedKernels.kernel(edited, name);
            if (kernel != null) {
                requireSignature(name, kernel, SavedKernels.parameters(original), edit);
                return new Found(kernel, edited, null, edit);
            } else if (!edits.isOneFile()) {
                throw lacks(edit, name);
            }
        }
        return new Found(original, captured, null, null);
    }

    private Found inModule(Fields launch, String name, DeviceContext context) throws IOException {
        int number = (int) launch.count("module", modules.size() - 1L);
        Object signature = launch.has("signature")
                ? new ValueReader(List.of(), null).read(launch.get("signature"), "the signature")
                : null;
        ModuleReader.Built module = build(number, context, true);
        Object kernel = SavedKernels.kernel(module.module(), name, signature);
        Path edit = module.edit();
        if (kernel != null && edit != null) {
            List<Launch.Parameter> captured = launch.objects("arguments").stream()
                    .map(one -> new Launch.Parameter(one.has("name") ? one.text("name") : null, one.text("type")))
                    .toList();
            requireSignature(name, kernel, captured, edit);
        } else if (edit != null) {
            if (!edits.isOneFile()) {
                throw lacks(edit, name);
            }
            module = build(number, context, false);
            kernel = SavedKernels.kernel(module.module(), name, signature);
        }
        if (kernel == null) {
            throw new GlebaError(ErrorKind.NAME, "here the captured module has no kernel '" + name + "'");
        }
        return new Found(kernel, null, module.module(), module.edit());
    }

    private ModuleReader.Built build(int number, DeviceContext context, boolean withEdits) throws IOException {
        List<Object> key = List.of(number, context, withEdits);
        ModuleReader.Built module = built.get(key);
        if (module == null) {
            module = builder.build(modules.get(number), number, withEdits);
            built.put(key, module);
        }
        return module;
    }

    private static GlebaError lacks(Path edit, String name) {
        return new GlebaError(ErrorKind.NAME, edit + " has no kernel '" + name + "'");
    }

    /** Parameters may be renamed. */
    private static void requireSignature(String name, Object kernel, List<Launch.Parameter> captured, Path edit) {
        List<Launch.Parameter> edited = SavedKernels.parameters(kernel);
        if (!typesOf(edited).equals(typesOf(captured))) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "the signature of kernel " + name + " in " + edit + " is " + describe(edited)
                            + ", but it was captured with " + describe(captured),
                    "an edited kernel takes the captured arguments, so its parameters keep their types");
        }
    }

    private static List<String> typesOf(List<Launch.Parameter> parameters) {
        return parameters.stream().map(Launch.Parameter::type).toList();
    }

    private static String describe(List<Launch.Parameter> parameters) {
        StringJoiner text = new StringJoiner(", ", "(", ")");
        parameters.forEach(one -> text.add((one.name() == null ? "" : one.name() + ": ") + one.type()));
        return text.toString();
    }

    @Override
    public void close() throws IOException {
        builder.close();
    }
}
