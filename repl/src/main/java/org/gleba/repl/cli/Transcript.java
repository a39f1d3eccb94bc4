package org.gleba.repl.cli;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** What a command line did. */
public record Transcript(int status, String out, String err) {
    /** Runs a command line in this process, with no input and no environment. */
    public static Transcript of(String... words) {
        return of("", Map.of(), words);
    }

    public static Transcript of(String input, Map<String, String> environment, String... words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        ByteArrayInputStream in = new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8));
        int status = Cli.run(new Terminal(in, false, out, err, environment), words);
        return new Transcript(status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }
}
