package org.gleba.repl.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The REPL as a process on a pseudo-terminal, which Python's pty module provides. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TerminalTest {
    /** The editor turns bracketed paste on when it starts to read. */
    private static final String READING = "\033[?2004h";

    private final StringBuilder screen = new StringBuilder();

    @TempDir
    Path folder;

    private Process process;
    private Reader output;

    private void start(String terminal, String noColor) throws IOException {
        String path =
                System.getProperty("jdk.module.path", "") + File.pathSeparator + System.getProperty("java.class.path");
        ProcessBuilder builder = new ProcessBuilder(
                "python3",
                "-c",
                "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))",
                "sh",
                "-c",
                "exec env --default-signal=INT \"$@\"",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-Dgleba.interactive=true",
                "-cp",
                path,
                "org.gleba.repl.cli.Main",
                "--device",
                "cpu");
        builder.environment()
                .putAll(Map.of("TERM", terminal, "NO_COLOR", noColor, "GLEBA_HISTORY", folder + "/history"));
        builder.environment().keySet().removeAll(List.of("KITTY_WINDOW_ID", "TERM_PROGRAM"));
        process = builder.directory(folder.toFile()).redirectErrorStream(true).start();
        output = new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8);
        await("gleba> ");
    }

    @AfterEach
    void hangUp() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }

    private String await(String text) throws IOException {
        int from = screen.length();
        while (screen.indexOf(text, Math.max(from, screen.length() - text.length())) < 0) {
            int next = output.read();
            assertThat(next).as("waiting for %s after %s", text, screen).isNotNegative();
            screen.append((char) next);
        }
        return screen.substring(from);
    }

    /** Gives what was written up to and including the text. */
    private String type(String keys, String until) throws IOException {
        process.getOutputStream().write(keys.getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
        return await(until);
    }

    private String enter(String keys) throws IOException {
        return type(keys + "\r", READING);
    }

    private void leave() throws IOException, InterruptedException {
        type("\004", "\n");
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void editsCompletesStopsAndRemembers() throws IOException, InterruptedException {
        start("xterm-256color", "");
        type("kernel spin(b) {\r", "... ");
        assertThat(enter("while b[0] == 0 { b[1] = 1 } }")).contains("\033[35m");
        enter("\033[200~let answer = 6 *\n\t7\nlet flags = zeros(2)\033[201~");
        assertThat(enter("ans\t + 100")).contains("142\r\n");
        type("str(flags.s\t", "trides");
        assertThat(enter("hapx\177e)")).contains("\"[2]\"");
        type("zeros(", "shape, dtype = f32");
        type("\003", READING);
        type("print(answer + 1); while true {}\r", "43\r\n");
        assertThat(type("\003", READING)).contains("interrupted");
        type("print(answer + 2); spin(flags, thre\t 1)\r", "44\r\n");
        assertThat(type("\003", READING)).contains("interrupted");
        type("show(zeros([2, 2, 3], u8))\r", "\033[c");
        assertThat(type("\033[?62;22c", READING)).contains("▀");
        leave();

        screen.setLength(0);
        start("xterm-256color", "1");
        enter("let answer = 900");
        assertThat(enter("\022+ 100")).contains("1000\r\n");
        assertThat(enter("nope")).contains("'nope' is not defined");
        leave();
        assertThat(screen).doesNotContainPattern("\033\\[[0-9;]*[39][0-7]m");
    }

    @Test
    void aDumbTerminalGetsNoEscapesAndStillStops() throws IOException, InterruptedException {
        start("dumb", "");
        type("[1,\n", "... ");
        type("\003", "gleba> ");
        type("print(6 * 7); while true {}\n", "42\r\n");
        assertThat(type("\003", "gleba> ")).contains("interrupted");
        leave();
        assertThat(screen).doesNotContain("\033");
    }
}
