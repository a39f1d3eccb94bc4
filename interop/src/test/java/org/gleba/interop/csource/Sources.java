package org.gleba.interop.csource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;

final class Sources {
    private Sources() {}

    static ModuleSource in(Path folder, String text, String... options) {
        return new ModuleSource(
                ModuleFormat.CUDA,
                ModuleSource.of(ModuleFormat.CUDA, text).content(),
                folder.resolve("main.cu"),
                folder,
                new LinkedHashMap<>(),
                List.of(),
                List.of(options),
                new LinkedHashMap<>());
    }

    static Path write(Path folder, String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text).toRealPath();
    }

    static PreparedCuda prepare(ModuleSource source) {
        return PreparedCuda.of(source, Includes.of(source), 90);
    }

    static PreparedCuda prepare(String text) {
        return prepare(ModuleSource.of(ModuleFormat.CUDA, text));
    }
}
