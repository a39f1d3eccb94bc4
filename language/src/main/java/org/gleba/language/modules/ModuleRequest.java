package org.gleba.language.modules;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Predicate;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.language.runtime.ScriptFiles;
import org.gleba.language.values.Arguments;
import org.jspecify.annotations.Nullable;

/** What a call of {@code module} asks for. Its file is read each time the module is built. */
public final class ModuleRequest {
    public static final String PARAMETERS =
            "path = nil, *, source = nil, lang = nil, defines = nil, include = nil, options = nil, jit = nil,"
                    + " signature = nil";
    public static final int SIGNATURE = 7;

    private static final int PATH = 0;
    private static final int SOURCE = 1;
    private static final int LANG = 2;
    private static final int DEFINES = 3;
    private static final int INCLUDE = 4;
    private static final int OPTIONS = 5;
    private static final int JIT = 6;
    private static final long MOST_BYTES = 1L << 28;
    private static final String EMBEDDED = "<source>";

    private final ModuleFormat format;
    /** The path as messages show it; null for source that the script holds. */
    private final @Nullable String path;

    private final String source;
    private final String sourceName;
    private final @Nullable Path scriptFolder;
    private final SequencedMap<String, String> defines;
    private final List<Path> include = new ArrayList<>();
    private final List<String> options;
    private final SequencedMap<String, Object> jit;

    public ModuleRequest(Arguments arguments) {
        if (arguments.has(PATH) == arguments.has(SOURCE)) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "module takes either a path or source:, " + (arguments.has(PATH) ? "not both" : "and has neither"),
                    "write module(\"k.cu\"), or module(source: text, lang: \"cuda\")");
        }
        scriptFolder = ModuleFiles.scriptFolder();
        path = arguments.has(PATH) ? ModuleFiles.locate(arguments.string(PATH), scriptFolder) : null;
        source = arguments.string(SOURCE, "");
        sourceName = EMBEDDED;
        format = Formats.choose(arguments.has(LANG) ? arguments.string(LANG) : null, path);
        defines = CompilerSettings.defines(arguments, DEFINES, format);
        options = CompilerSettings.strings(arguments, OPTIONS);
        jit = CompilerSettings.jit(arguments, JIT);
        for (String folder : CompilerSettings.strings(arguments, INCLUDE)) {
            include.add(ModuleFiles.includeFolder(folder, scriptFolder));
        }
        boolean compiled = format == ModuleFormat.CUDA || format == ModuleFormat.OPENCL || format == ModuleFormat.GLSL;
        if (!compiled && !(defines.isEmpty() && options.isEmpty() && include.isEmpty())) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a " + format.label() + " module is compiled already, and takes no defines, include or options",
                    "options for the driver's compiler go in jit:");
        }
        if (format == ModuleFormat.OPENCL && !jit.isEmpty()) {
            throw new GlebaError(ErrorKind.VALUE, "jit: is for CUDA", "OpenCL's build options go in options:");
        }
        if (format == ModuleFormat.GLSL && !(jit.isEmpty() && options.isEmpty())) {
            throw new GlebaError(
                    ErrorKind.VALUE, "a GLSL compiler takes no options: or jit:", "use defines:, or a #pragma");
        }
    }

    /** For one stage of a program. No path has a brace or several lines, and no shader lacks both. */
    ModuleRequest(String textOrPath, String sourceName, SequencedMap<String, String> defines) {
        boolean text = textOrPath.contains("{") || textOrPath.contains("\n");
        this.sourceName = sourceName;
        this.defines = defines;
        scriptFolder = ModuleFiles.scriptFolder();
        path = text ? null : ModuleFiles.locate(textOrPath, scriptFolder);
        source = text ? textOrPath : "";
        format = ModuleFormat.GLSL;
        options = List.of();
        jit = new LinkedHashMap<>();
    }

    /** What messages call it. */
    public String name() {
        return path == null ? sourceName : path;
    }

    public ModuleSource read() {
        Path file = path == null ? null : Path.of(path).toAbsolutePath().normalize();
        byte[] bytes = path == null ? source.getBytes(StandardCharsets.UTF_8) : readFile(path);
        if (format.isText()) {
            bytes = withoutEnding(ModuleSource.decode(bytes)).getBytes(StandardCharsets.UTF_8);
        }
        Path folder = file != null ? file.getParent() : scriptFolder;
        Predicate<Path> readable = ScriptFiles.directlyReadable();
        Path home = folder != null && readable.test(folder) ? folder : null;
        return new ModuleSource(
                format, MemorySegment.ofArray(bytes), file, home, defines, include, options, jit, readable);
    }

    private static byte[] readFile(String path) {
        return ScriptFiles.access(path, "read", file -> {
            if (file.exists() && (!file.isRegularFile() || file.size() > MOST_BYTES)) {
                throw new IOException("a module is a plain file of at most " + (MOST_BYTES >> 20) + " MiB");
            }
            return file.readAllBytes();
        });
    }

    /** Compilers stop reading at a zero byte, and tools often save PTX with one at its end. */
    private String withoutEnding(String text) {
        int zero = text.indexOf('\0');
        if (zero >= 0 && zero < text.length() - 1) {
            throw new GlebaError(
                    path == null ? ErrorKind.VALUE : ErrorKind.IO,
                    "cannot compile " + name() + ": it holds a zero byte, so it is not UTF-8 text",
                    path == null ? null : "if it is saved as UTF-16, save it as UTF-8");
        }
        return zero < 0 ? text : text.substring(0, zero);
    }
}
