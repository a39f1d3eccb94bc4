package org.gleba.repl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JupyterCommandTest {
    private static final String LAUNCHER = "/opt/my \"tools\"/bin/gleba";

    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>(Map.of("GLEBA_LAUNCHER", LAUNCHER));

    @ParameterizedTest
    @CsvSource({
        "JUPYTER_DATA_DIR, --user, kernels",
        "VIRTUAL_ENV, --sys-prefix, share/jupyter/kernels",
        "CONDA_PREFIX, --sys-prefix, share/jupyter/kernels"
    })
    void installsWhereTheEnvironmentSays(String variable, String flag, String place) throws IOException {
        environment.put(variable, folder + "/a b");
        assertThat(run("jupyter", "install", flag).status()).isZero();
        JsonObject spec = spec(folder.resolve("a b").resolve(place).resolve("gleba"));
        assertThat(spec.getAsJsonArray("argv"))
                .map(JsonElement::getAsString)
                .containsExactly(LAUNCHER, "jupyter", "kernel", "{connection_file}");
        assertThat(spec.get("interrupt_mode").getAsString()).isEqualTo("message");
    }

    @Test
    void installsUnderTheHomeFolderByDefault() {
        environment.put("HOME", folder.toString());
        assertThat(run("jupyter", "install").out()).startsWith("installed the kernel 'gleba' in " + folder);
    }

    @Test
    void findsThePrefixOfTheJupyterOnThePath() throws IOException {
        Files.createFile(Files.createDirectory(folder.resolve("bin")).resolve("jupyter"));
        environment.put("PATH", folder + "/none:" + folder + "/bin");
        run("jupyter", "install", "--sys-prefix");
        assertThat(folder.resolve("share/jupyter/kernels/gleba/kernel.json")).exists();
    }

    @Test
    void keepsTheFlagsAndTheJdk() throws IOException {
        environment.put("GLEBA_JAVA_HOME", "/opt/$jdk");
        run("jupyter", "install", "--prefix", folder.toString(), "--device", "cuda:1", "--check", "--name", "GPU");
        JsonObject spec = spec(folder.resolve("share/jupyter/kernels/gpu"));
        assertThat(spec.getAsJsonArray("argv"))
                .map(JsonElement::getAsString)
                .startsWith(LAUNCHER, "--device=cuda:1", "--check");
        assertThat(spec.get("display_name").getAsString()).isEqualTo("Gleba (cuda:1)");
        assertThat(spec.getAsJsonObject("env").get("GLEBA_JAVA_HOME").getAsString())
                .isEqualTo("/opt/$$jdk");
    }

    @ParameterizedTest
    @CsvSource({
        "jupyter, needs a command",
        "jupyter install --name ../up, is not a kernel's name",
        "jupyter install --device cuba, there is no device",
        "jupyter install --user --sys-prefix, one place",
        "jupyter install --sys-prefix, no Python environment is active",
        "jupyter install --prefix /dev/null, cannot write to",
        "jupyter kernel missing.json, there is no such file"
    })
    void wrongUsageWritesNothing(String line, String message) {
        environment.put("HOME", folder.toString());
        assertRefused(run(line.split(" ")), message);
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {                                                            | not valid JSON
            []                                                           | not an object
            {"key": ""}                                                  | it has no 'ip'
            {"ip": "127.0.0.1"}                                          | it has no 'key'
            {"transport": "ipc"}                                         | only tcp is supported
            {"ip": "127.0.0.1", "key": "k", "signature_scheme": "rot13"} | no signature scheme 'rot13'
            {"ip": "127.0.0.1", "key": "k", "shell_port": 70000}         | 'shell_port' is not a port
            """)
    void refusesABadConnectionFile(String json, String message) throws IOException {
        assertRefused(startKernel(json), message);
    }

    @Test
    void refusesAPortThatIsTaken() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            String json = """
                    {"ip": "127.0.0.1", "key": "k",
                     "shell_port": N, "control_port": N, "stdin_port": N, "iopub_port": N, "hb_port": N}
                    """.replace("N", String.valueOf(taken.getLocalPort()));
            assertRefused(startKernel(json), "cannot listen at tcp://127.0.0.1:" + taken.getLocalPort());
        }
    }

    private Transcript startKernel(String json) throws IOException {
        Path file = Files.writeString(folder.resolve("connection.json"), json);
        return run("jupyter", "kernel", file.toString(), "--added-by-a-front-end");
    }

    private static void assertRefused(Transcript run, String message) {
        assertThat(run.err()).startsWith("gleba: error: ").contains(message);
        assertThat(run.status()).isEqualTo(Status.USAGE);
    }

    private static JsonObject spec(Path kernel) throws IOException {
        return JsonParser.parseString(Files.readString(kernel.resolve("kernel.json")))
                .getAsJsonObject();
    }

    private Transcript run(String... words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Cli.run(new Terminal(InputStream.nullInputStream(), false, out, err, environment), words);
        return new Transcript(status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }
}
