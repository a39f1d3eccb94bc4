package org.gleba.repl.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gleba.repl.cli.DapClient.field;
import static org.gleba.repl.cli.DapClient.fields;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(180)
class ToolsTest {
    private static final String HOT = """
            fn hot() {
              let start = now()
              while now() - start < 0.4 {}
            }
            """;

    @TempDir
    Path folder;

    private String script(String name, String code) throws IOException {
        return Files.writeString(folder.toRealPath().resolve(name), code).toString();
    }

    /** A command line that runs beside the test, with a debugger on a port that the system chooses. */
    private static final class Run {
        private final ByteArrayOutputStream out = new ByteArrayOutputStream();
        final CompletableFuture<Integer> status;

        Run(String... words) {
            Terminal terminal = new Terminal(InputStream.nullInputStream(), false, out, out, Map.of());
            status = CompletableFuture.supplyAsync(
                    () -> Cli.run(terminal, words), Thread.ofPlatform().daemon()::start);
        }

        String output() {
            return out.toString(StandardCharsets.UTF_8);
        }

        /** Gives a client once the script has stopped at its first statement. */
        DapClient attach(String file, int breakpoint) throws IOException, InterruptedException {
            Matcher announced = Pattern.compile("127\\.0\\.0\\.1:(\\d+)\\s").matcher("");
            while (!announced.reset(output()).find()) {
                assertThat(status).as(output()).isNotDone();
                Thread.sleep(20);
            }
            DapClient client = new DapClient(Integer.parseInt(announced.group(1)));
            client.request("initialize", "'adapterID':'gleba','linesStartAt1':true,'columnsStartAt1':true");
            client.request("attach", "");
            client.request(
                    "setBreakpoints", "'source':{'path':'" + file + "'},'breakpoints':[{'line':" + breakpoint + "}]");
            client.request("configurationDone", "");
            return client;
        }
    }

    private static String awaitStop(DapClient client) throws IOException {
        return "'threadId':" + field(client.event("stopped"), "threadId");
    }

    @Test
    void aClientBreaksReadsStepsAndContinues() throws Exception {
        String file = script("area.gleba", """
                fn area(w, h) {
                  var product = w * h
                  product += 1
                  return product
                }
                print("area", area(3, 4))
                """);
        Run run = new Run("--dap=0", file);
        try (DapClient client = run.attach(file, 3)) {
            client.request("continue", awaitStop(client));
            String thread = awaitStop(client);
            String stack = client.request("stackTrace", thread);
            assertThat(fields(stack, "line")).containsExactly("3", "6");
            assertThat(fields(stack, "name")).contains("area", "<top level>");
            String frame = "'frameId':" + field(stack, "id");
            String locals = "'variablesReference':" + field(client.request("scopes", frame), "variablesReference");
            String variables = client.request("variables", locals);
            assertThat(fields(variables, "name")).containsExactly("w", "h", "product");
            assertThat(fields(variables, "value")).containsExactly("3", "4", "12");
            assertThat(field(client.request("evaluate", frame + ",'expression':'w + h'"), "result"))
                    .isEqualTo("7");
            client.request("setVariable", locals + ",'name':'product','value':'41'");
            client.request("next", thread);
            assertThat(field(client.request("stackTrace", awaitStop(client)), "line"))
                    .isEqualTo("4");
            client.request("continue", thread);
            client.event("terminated");
        }
        assertThat(run.status.get()).isZero();
        assertThat(run.output()).contains("area 42\n");
    }

    @Test
    void aClientCanOpenBuffersThatCannotBeRead() throws Exception {
        String file = script("faults.gleba", """
                kernel fill(a: i32[]) { a[global_id.x] = 1 }
                fn show(closed, faulted) {
                  print(faulted[0])
                }
                let a = zeros(2, i32)
                a.close()
                let b = zeros(2, i32)
                fill(b, threads: 3)
                show(a, b)
                """);
        Run run = new Run("--device", "cpu", "--dap=0", file);
        try (DapClient client = run.attach(file, 3)) {
            client.request("continue", awaitStop(client));
            String thread = awaitStop(client);
            String scopes = client.request("scopes", "'frameId':" + field(client.request("stackTrace", thread), "id"));
            String variables =
                    client.request("variables", "'variablesReference':" + field(scopes, "variablesReference"));
            List<String> buffers = fields(variables, "variablesReference");
            assertThat(client.request("variables", "'variablesReference':" + buffers.getFirst()))
                    .contains("closed");
            assertThat(client.request("variables", "'variablesReference':" + buffers.getLast()))
                    .contains("index 2 is out of range");
            client.request("continue", thread);
            client.event("terminated");
        }
        assertThat(run.status.get()).isEqualTo(1);
        assertThat(run.output()).contains("index 2 is out of range");
    }

    @Test
    void oneClientDebugsTheTestsOfSeveralFiles() throws Exception {
        script("a.gleba", "test \"first\" { assert(true) }");
        String second = script("b.gleba", "test \"second\" {\n  let n = 1\n  assert(n == 1)\n}");
        Run run = new Run("test", "--dap=0", folder.toRealPath().toString());
        try (DapClient client = run.attach(second, 3)) {
            client.request("continue", awaitStop(client));
            String thread = awaitStop(client);
            assertThat(field(client.request("stackTrace", thread), "line")).isEqualTo("3");
            client.request("continue", thread);
            client.event("terminated");
        }
        assertThat(run.status.get()).isZero();
        assertThat(run.output()).contains("2 passed");
    }

    @Test
    void refusesAPortThatIsInUse() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            Transcript run = Transcript.of("--dap=" + taken.getLocalPort(), "-e", "print(1)");
            assertThat(run.status()).isEqualTo(1);
            assertThat(run.out()).isEmpty();
            assertThat(run.err()).startsWith("gleba: error: cannot listen on port " + taken.getLocalPort());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "x", "-1", "65536", "1:2"})
    void refusesWhatIsNoPort(String port) {
        Transcript run = Transcript.of("--dap=" + port, "-e", "print(1)");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("is not a port");
    }

    @Test
    void aBareFlagDoesNotTakeThePathForItsPort() {
        assertThat(Transcript.of("test", "--dap", "missing.gleba").err())
                .contains("missing.gleba")
                .doesNotContain("port");
    }

    @Test
    void theSamplerNamesTheHotFunction() throws IOException {
        assertThat(Transcript.of("--cpusampler", "-e", HOT + "hot()").out()).containsPattern("(?m)^ hot +\\|\\|");
        Transcript failed = Transcript.of("--cpusampler", "-e", HOT + "hot()\nthrow \"late\"");
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.out()).containsPattern("(?m)^ hot +\\|\\|");
        assertThat(Transcript.of("test", "--cpusampler", script("t.gleba", HOT + "test \"t\" { hot() }"))
                        .out())
                .containsPattern("(?m)^ hot +\\|\\|")
                .contains("1 passed");
    }
}
