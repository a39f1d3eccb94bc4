package org.gleba.interop.loader;

import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the search for a library depends on. {@code root} is where {@code usr} and {@code opt} are. */
public record Host(Family family, Function<String, @Nullable String> environment, Path root, String home) {
    public enum Family {
        LINUX,
        WINDOWS,
        MACOS
    }

    public static Host current() {
        String name = System.getProperty("os.name");
        Family family =
                name.startsWith("Windows") ? Family.WINDOWS : name.startsWith("Mac") ? Family.MACOS : Family.LINUX;
        return new Host(family, System::getenv, Path.of("/"), System.getProperty("user.home"));
    }

    /** The libraries that were loaded ahead of all others, as one text. */
    public String preloads() {
        String list = variable(family == Family.MACOS ? "DYLD_INSERT_LIBRARIES" : "LD_PRELOAD");
        return list == null ? "" : list;
    }

    /** An empty variable counts as unset. */
    @Nullable
    String variable(String name) {
        String value = environment.apply(name);
        return value == null || value.isEmpty() ? null : value;
    }

    /** The folders that these variables name, each of which may hold a list. */
    List<Path> folders(String... names) {
        List<Path> folders = new ArrayList<>();
        for (String name : names) {
            String value = variable(name);
            if (value != null) {
                for (String entry : value.split(File.pathSeparator, -1)) {
                    folders.addAll(absolute(entry));
                }
            }
        }
        return folders;
    }

    /** Nothing for a relative path, so that no library is ever picked up from the working folder. */
    static List<Path> absolute(String text) {
        try {
            Path path = Path.of(text);
            return path.isAbsolute() ? List.of(path) : List.of();
        } catch (InvalidPathException _) {
            return List.of();
        }
    }
}
