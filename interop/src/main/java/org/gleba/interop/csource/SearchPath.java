package org.gleba.interop.csource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.jspecify.annotations.Nullable;

/** Where the user's headers are looked for. */
final class SearchPath {
    private static final List<String> FOLDER_OPTIONS = List.of("-I", "--include-path", "-isystem", "-iquote");
    static final List<String> FILE_OPTIONS = List.of("-include", "--pre-include", "-imacros");

    private final @Nullable Path home;
    private final List<Path> folders;
    private final List<Path> searched = new ArrayList<>();
    private final List<Path> toolkits = new ArrayList<>();
    private final boolean forcesHeader;
    private final Predicate<Path> readable;

    SearchPath(ModuleSource source) {
        home = source.folder();
        readable = source.readable();
        folders = new ArrayList<>(source.include());
        for (String name : values(source.options(), FOLDER_OPTIONS)) {
            Path folder = resolve(Path.of(""), name);
            if (folder != null) {
                folders.add(folder.toAbsolutePath());
            }
        }
        forcesHeader = !values(source.options(), FILE_OPTIONS).isEmpty();
        if (home == null && (forcesHeader || !folders.isEmpty())) {
            throw denied("headers");
        }
        for (Path folder : folders) {
            (source.format() == ModuleFormat.CUDA && isToolkit(folder) ? toolkits : searched).add(folder);
        }
    }

    static GlebaError denied(String what) {
        return new GlebaError(ErrorKind.PERMISSION, "this script may not read files, so it cannot include " + what);
    }

    List<Path> folders() {
        return folders;
    }

    /** Folders of NVIDIA's own headers, which suit NVRTC as they are. */
    List<Path> toolkits() {
        return toolkits;
    }

    /** Whether an option includes a file. */
    boolean forcesHeader() {
        return forcesHeader;
    }

    @Nullable
    Path find(String name, boolean angled, @Nullable Path includerFolder) {
        if (home == null) {
            return null;
        }
        List<Path> places = new ArrayList<>();
        if (!angled) {
            places.add(includerFolder == null ? home : includerFolder);
            places.add(home);
        }
        places.addAll(searched);
        if (name.startsWith("/")) {
            places.add(home);
        }
        for (Path place : places) {
            Path file = resolve(place, name);
            if (file != null && Files.isRegularFile(file)) {
                if (!readable.test(file)) {
                    throw new GlebaError(ErrorKind.PERMISSION, "the embedder does not allow including '" + name + "'");
                }
                return canonical(file);
            }
        }
        return null;
    }

    /** One name for each file, however it was reached. A link to a file keeps its own folder, as in a compiler. */
    private static Path canonical(Path file) {
        try {
            return file.toAbsolutePath().resolveSibling(".").toRealPath().resolve(file.getFileName());
        } catch (IOException e) {
            throw unreadable(file);
        }
    }

    static GlebaError unreadable(Path file) {
        return new GlebaError(ErrorKind.IO, "cannot read the header " + file);
    }

    private static @Nullable Path resolve(Path folder, String name) {
        try {
            return folder.resolve(name);
        } catch (InvalidPathException e) {
            return null;
        }
    }

    private static boolean isToolkit(Path folder) {
        return Files.exists(folder.resolve("cuda_runtime_api.h")) || Files.exists(folder.resolve("cuda/std/version"));
    }

    /** The options that name no folder of headers, and no header. */
    static List<String> withoutPaths(List<String> options) {
        List<String> flags = new ArrayList<>(FOLDER_OPTIONS);
        flags.addAll(FILE_OPTIONS);
        List<String> rest = new ArrayList<>();
        for (int i = 0; i < options.size(); i++) {
            String option = options.get(i).strip();
            if (flags.contains(option)) {
                i++;
            } else if (flags.stream().noneMatch(option::startsWith)) {
                rest.add(option);
            }
        }
        return rest;
    }

    /** Takes {@code -Ix}, {@code -I=x}, and {@code -I x} as one option or two. */
    static List<String> values(List<String> options, List<String> flags) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < options.size(); i++) {
            String option = options.get(i).strip();
            for (String flag : flags) {
                if (option.equals(flag) && i + 1 < options.size()) {
                    values.add(options.get(i + 1));
                } else if (option.startsWith(flag)) {
                    String value = option.substring(flag.length()).strip();
                    values.add(value.startsWith("=") ? value.substring(1) : value);
                }
            }
        }
        return values;
    }
}
