package org.gleba.repl.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a command has of the world outside. All text is UTF-8.
 *
 * @param interactive whether a person is at the other end of {@code in}
 */
public record Terminal(
        InputStream in, boolean interactive, OutputStream out, OutputStream err, Map<String, String> environment) {
    void print(String line) {
        write(out, line);
    }

    void printError(String line) {
        write(err, line);
    }

    /** An empty variable counts as unset. */
    @Nullable
    String variable(String name) {
        String value = environment.get(name);
        return value == null || value.isEmpty() ? null : value;
    }

    private static void write(OutputStream stream, String line) {
        try {
            stream.write((line + "\n").getBytes(StandardCharsets.UTF_8));
            stream.flush();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
