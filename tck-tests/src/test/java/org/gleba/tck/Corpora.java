package org.gleba.tck;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.graalvm.polyglot.Context;

/** Kernels that others wrote, from Debian's packages: installed, or unpacked under GLEBA_TEST_CORPORA. */
final class Corpora {
    private static final Path ROOT = Path.of(System.getenv().getOrDefault("GLEBA_TEST_CORPORA", "/"));

    private Corpora() {}

    static Path darktable() {
        return require("darktable", Stream.of(ROOT.resolve("usr/share/darktable/kernels")));
    }

    /** It lies under a folder that is named after the machine's architecture. */
    static Path piglit() throws IOException {
        Path libraries = ROOT.resolve("usr/lib");
        try (Stream<Path> folders = Files.isDirectory(libraries) ? Files.list(libraries) : Stream.of()) {
            return require("piglit", folders.map(folder -> folder.resolve("piglit/tests/cl/program/execute")));
        }
    }

    private static Path require(String name, Stream<Path> candidates) {
        return candidates
                .filter(Files::isDirectory)
                .findFirst()
                .orElseGet(() -> Machine.lacks("needs Debian's " + name + " package under " + ROOT
                        + " (GLEBA_TEST_CORPORA names another folder)"));
    }

    static Context onOpenCl() {
        Machine.requireDevice("opencl");
        return Context.newBuilder("gleba")
                .allowAllAccess(true)
                .option("gleba.Device", "opencl")
                .build();
    }

    /** As a script would write it. */
    static String quoted(Object text) {
        return '"' + text.toString().replaceAll("[\\\\\"$]", "\\\\$0") + '"';
    }
}
