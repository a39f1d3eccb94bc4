package org.gleba.tck;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The checkout under test. */
final class Project {
    static final Path ROOT = Path.of(System.getProperty("gleba.root"));
    static final Path SUITE = ROOT.resolve("tck-tests/src/test/gleba");
    static final String LAUNCHER = ROOT.resolve("bin/gleba").toString();

    private Project() {}

    static List<Path> files(Path folder, String extension) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(file -> file.toString().endsWith(extension))
                    .sorted()
                    .toList();
        }
    }
}
