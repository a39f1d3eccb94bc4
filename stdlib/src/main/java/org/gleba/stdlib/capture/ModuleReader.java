package org.gleba.stdlib.capture;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.language.device.SavedKernels;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Printer;
import org.jspecify.annotations.Nullable;

/** Builds a capture's modules. Compilers read headers from the disk, so the files go into a temporary folder. */
final class ModuleReader implements AutoCloseable {
    private final Sources sources;
    private final Edits edits;
    private final List<Path> folders = new ArrayList<>();

    /** {@code edit} is one of the user's files that it was built with. */
    record Built(GlebaValue module, @Nullable Path edit) {}

    ModuleReader(Sources sources, Edits edits) {
        this.sources = sources;
        this.edits = edits;
    }

    static ModuleFormat formatOf(Fields module) {
        return Types.named(ModuleFormat.values(), module.text("lang"));
    }

    /** In the current context. */
    Built build(Fields json, int number, boolean withEdits) throws IOException {
        Path top = Files.createTempDirectory("gleba-replay-").toRealPath();
        folders.add(top);
        String main = Sources.folderOf(number) + json.text("main");
        byte[] content = sources.read(main);
        String label = main;
        Path edit = null;
        for (String name : sources.names(Sources.folderOf(number))) {
            Path edited = withEdits ? edits.of(name, name.equals(main)) : null;
            byte[] bytes = edited == null ? sources.read(name) : Sources.readFile(edited);
            Sources.write(top.resolve(name), bytes);
            edit = edited != null ? edited : edit;
            if (edited != null && name.equals(main)) {
                content = bytes;
                label = edited.toString();
            }
        }
        ModuleFormat format = formatOf(json);
        if (format.isText()) {
            content = ModuleSource.decode(content).getBytes(StandardCharsets.UTF_8);
        }
        Path file = top.resolve(main);
        ModuleSource source = new ModuleSource(
                format,
                MemorySegment.ofArray(content),
                file,
                file.getParent(),
                defines(json.object("defines")),
                include(json, top.resolve(Sources.folderOf(number))),
                options(json),
                jit(json.object("jit")),
                path -> path.toAbsolutePath().normalize().startsWith(top));
        return new Built(SavedKernels.module(label, source), edit);
    }

    private static SequencedMap<String, String> defines(Fields json) {
        SequencedMap<String, String> defines = new LinkedHashMap<>();
        json.names().forEach(name -> defines.put(name, json.text(name)));
        return defines;
    }

    private static List<Path> include(Fields json, Path top) throws IOException {
        List<Path> include = new ArrayList<>();
        for (String name : json.texts("include")) {
            if (!name.isEmpty() && !Layout.isPlainName(name)) {
                throw new Damage("the name " + Printer.brief(name) + " may leave the folder");
            }
            include.add(Files.createDirectories(top.resolve(name)));
        }
        return include;
    }

    /** A capture has no option that names a file, and must not be able to point a compiler at one. */
    private static List<String> options(Fields json) {
        List<String> options = json.texts("options");
        boolean macro = false;
        for (String option : options) {
            boolean defines =
                    (macro || option.startsWith("-D") || option.startsWith("--define-macro")) && !option.contains(" -");
            if (!defines && (option.contains("/") || option.contains("\\") || option.contains(".."))) {
                throw new Damage(
                        "a module's option " + Printer.brief(option) + " names a path",
                        "a replay lets compilers use only the files in the capture");
            }
            macro = option.equals("-D") || option.equals("--define-macro");
        }
        return options;
    }

    private static SequencedMap<String, Object> jit(Fields json) {
        SequencedMap<String, Object> jit = new LinkedHashMap<>();
        for (String name : json.names()) {
            Object value = new ValueReader(List.of(), null).read(json.get(name), name);
            if (!(value instanceof Long || value instanceof Boolean)) {
                throw Fields.wrong("an int or a bool");
            }
            jit.put(name, value);
        }
        return jit;
    }

    @Override
    public void close() throws IOException {
        for (Path folder : folders) {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }
}
