package org.gleba.repl.session;

import java.io.File;
import java.util.Arrays;
import java.util.List;

/** Completes the names of files. */
public final class Paths {
    private static final int MOST = 1000;

    private Paths() {}

    /** Each text starts with {@code prefix}, and that of a folder ends in a slash. */
    public static List<Completion> complete(String prefix) {
        String folder = prefix.substring(0, prefix.lastIndexOf('/') + 1);
        String start = prefix.substring(folder.length());
        String[] names = new File(folder.isEmpty() ? "." : folder)
                .list((_, name) -> name.startsWith(start) && !(start.isEmpty() && name.startsWith(".")));
        if (names == null) {
            return List.of();
        }
        return Arrays.stream(names)
                .filter(Paths::needsNoEscape)
                .sorted()
                .limit(MOST)
                .map(name ->
                        new Completion(folder + name + (new File(folder + name).isDirectory() ? "/" : ""), "path", ""))
                .toList();
    }

    /** Any other name would be read as code, or by the terminal. */
    static boolean needsNoEscape(String name) {
        return !name.contains("${") && name.chars().noneMatch(c -> c == '"' || c == '\\' || Character.isISOControl(c));
    }
}
