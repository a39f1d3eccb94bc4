package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.gleba.repl.cli.Transcript;

/** A process that starts in a scratch folder, without libjsig or a choice of device. */
final class Child {
    private final Path folder;
    private final ProcessBuilder builder;

    Child(Path folder, String... command) {
        this.folder = folder;
        builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().removeAll(List.of("LD_PRELOAD", "GLEBA_DEVICE", "GLEBA_DEBUG"));
    }

    /** A plain JVM on the tests' class path. */
    static Child java(Path folder, Class<?> main, String... flags) {
        Child child = new Child(folder, System.getProperty("java.home") + "/bin/java");
        List<String> command = child.builder.command();
        command.addAll(List.of(flags));
        command.addAll(List.of(
                "--enable-native-access=ALL-UNNAMED", "-cp", System.getProperty("java.class.path"), main.getName()));
        return child;
    }

    /** Builds the launcher's jars, so that later runs print no notice. */
    static void prepareLauncher(Path folder) throws IOException, InterruptedException {
        Transcript run = new Child(folder, Project.LAUNCHER, "--version").run();
        assertThat(run.status()).as(run.err()).isZero();
    }

    Child arguments(String... words) {
        builder.command().addAll(List.of(words));
        return this;
    }

    Child with(String variable, String value) {
        builder.environment().put(variable, value);
        return this;
    }

    Process start() throws IOException {
        return builder.start();
    }

    Transcript run() throws IOException, InterruptedException {
        Path out = Files.createTempFile(folder, "out", ".txt");
        Path err = Files.createTempFile(folder, "err", ".txt");
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(10, TimeUnit.MINUTES))
                    .as("the process ended")
                    .isTrue();
            return new Transcript(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
        }
    }
}
