package org.gleba.stdlib.capture;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code --kernel} names: one file, or a folder that {@code --extract} wrote. */
final class Edits {
    private final @Nullable Path path;
    private final boolean folder;
    private final Sources sources;

    /** The captured files that have the one file's name. If there are any, it stands for those alone. */
    private final List<String> namesakes;

    Edits(@Nullable Path path, Sources sources) {
        this.path = path;
        this.sources = sources;
        folder = path != null && Files.isDirectory(path);
        List<String> all = path == null || folder ? List.of() : sources.names("");
        Path whole = path == null ? Path.of("") : path.toAbsolutePath().normalize();
        List<String> exact = all.stream().filter(whole::endsWith).toList();
        namesakes = !exact.isEmpty()
                ? exact
                : all.stream()
                        .filter(name -> whole.endsWith(name.substring(name.lastIndexOf('/') + 1)))
                        .toList();
    }

    /** The file to use in the place of a captured one, if there is one and it differs or was named alone. */
    @Nullable
    Path of(String name, boolean main) throws IOException {
        if (path == null) {
            return null;
        } else if (folder) {
            Path file = path.resolve(name);
            return Files.exists(file) && !Arrays.equals(Sources.readFile(file), sources.read(name)) ? file : null;
        } else if (!namesakes.isEmpty()) {
            return namesakes.contains(name) ? path : null;
        }
        return main && isGleba(name) == isGleba(path.toString()) ? path : null;
    }

    /** Whether one file was given, which must then be of some use. */
    boolean isOneFile() {
        return path != null && !folder;
    }

    private static boolean isGleba(String name) {
        return name.endsWith(".gleba");
    }
}
