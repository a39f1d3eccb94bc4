package org.gleba.repl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --profile}, {@code --trace} and the trace's file. */
class ProfileTest {
    private static final String STEP = "kernel step(b) { b[0] += 1 }\nlet b = zeros(4)\n";

    @TempDir
    Path folder;

    private static Transcript gleba(String... words) {
        return Transcript.of("", Map.of("GLEBA_DEVICE", "cpu"), words);
    }

    private String script(String name, String code) throws IOException {
        return Files.writeString(folder.resolve(name), code).toString();
    }

    private Path traceFile() {
        return folder.resolve("trace.json");
    }

    private JsonObject trace() throws IOException {
        return new GsonBuilder()
                .setStrictness(Strictness.STRICT)
                .create()
                .fromJson(Files.readString(traceFile()), JsonObject.class);
    }

    private static List<JsonObject> events(JsonObject trace, String field, String value) {
        return trace.getAsJsonArray("traceEvents").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .filter(event -> event.get(field).getAsString().equals(value))
                .toList();
    }

    private static String argument(JsonObject event, String name) {
        return event.getAsJsonObject("args").get(name).getAsString();
    }

    @Test
    void theTableGoesToStandardError() throws IOException {
        String file = script("a.gleba", STEP + "for i in range(3) {\n  step(b, threads: 1)\n}\nprint(b[0], args)");
        Transcript run = gleba("--profile", file, "--trace");
        assertThat(run.out()).isEqualTo("3.0 [\"--trace\"]\n");
        assertThat(run.err())
                .containsPattern("^\\d+ operations on cpu:0: .* of device time in ")
                .containsPattern("\nname +kind +line +count +total +mean +share +bytes +bandwidth\n")
                .containsPattern("\nstep +kernel +\\S*a.gleba:4 +3 .*% +48 B .*B/s\n");
        assertThat(run.status()).isZero();
    }

    @Test
    void aScriptThatFailsHasItsTableAfterItsError() {
        Transcript run = gleba("--profile", "-e", STEP + "step(b, threads: 1)\nthrow \"no\"");
        assertThat(run.err()).startsWith("<eval>:4:1: error: no").containsPattern("\nstep +kernel +<eval>:3 +1 ");
        assertThat(run.status()).isEqualTo(1);
    }

    @Test
    void testsShareOneTableAndOneTrace() throws IOException {
        for (String name : List.of("a.gleba", "b.gleba")) {
            script(name, STEP + "test \"t\" { step(b, threads: 1) }");
        }
        Transcript run = gleba("test", "--profile", "--trace", traceFile().toString(), folder.toString());
        assertThat(run.out()).endsWith("2 passed, 0 failed, 0 skipped\n");
        assertThat(run.err()).containsOnlyOnce("of device time").contains("a.gleba:3", "b.gleba:3");
        assertThat(events(trace(), "name", "step"))
                .extracting(event -> event.get("pid").getAsInt())
                .containsExactly(1, 2);
    }

    @Test
    void eachStreamHasATrackAndUsersTextStaysText() throws IOException {
        String statement = "b[:] = b + len(\"\\\"</é😀\")";
        String file = script("a\"\\\n.gleba", STEP + statement + """

                with stream() { step(b, threads: 1); step(b, threads: 1) }
                step(b, threads: 1)""");
        assertThat(gleba("--trace=" + traceFile(), file)).isEqualTo(new Transcript(0, "", ""));
        JsonObject trace = trace();
        assertThat(events(trace, "name", statement))
                .extracting(event -> argument(event, "line"))
                .containsExactly(file + ":3");
        Map<JsonElement, String> tracks = new HashMap<>();
        events(trace, "name", "thread_name").forEach(event -> tracks.put(event.get("tid"), argument(event, "name")));
        assertThat(events(trace, "name", "step"))
                .extracting(event -> tracks.get(event.get("tid")))
                .containsExactly("stream 1", "stream 1", "default stream");
        // The cpu runs one thing at a time.
        BigDecimal end = BigDecimal.ZERO;
        for (JsonObject slice : events(trace, "ph", "X")) {
            assertThat(slice.get("ts").getAsBigDecimal()).isGreaterThanOrEqualTo(end);
            end = slice.get("ts").getAsBigDecimal().add(slice.get("dur").getAsBigDecimal());
        }
    }

    @Test
    void theTraceIsCappedAndTheTableIsNot() throws IOException {
        String code = STEP + """
                let p = profile(fn() { for i in range(100007) { step(b, threads: 1) } })
                p.save(args[0])
                print(p[0].count)""";
        assertThat(gleba("-e", code, traceFile().toString())).isEqualTo(new Transcript(0, "100007\n", ""));
        assertThat(Files.readAllLines(traceFile()))
                .satisfies(lines -> assertThat(lines.getFirst()).contains("\"left_out\":7}"))
                .filteredOn(line -> line.startsWith("{\"ph\":\"X\""))
                .hasSize(100_000);
    }

    @Test
    void aTraceThatCannotBeSavedIsAnIoError() {
        String code = "assert_error(\"io\", fn() => profile(fn() => 0).save(args[0]))";
        assertThat(gleba("-e", code, folder.toString())).isEqualTo(new Transcript(0, "", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
                    --trace a.gleba -e print(1);           ends in .json
                    --trace=no/such/t.json -e print(1);    cannot write 'no/such/t.json'
                    --trace;                               missing required parameter
                    devices --profile;                     need a script or tests
                    """)
    void wrongUsageRunsNothing(String line, String complaint) {
        Transcript run = gleba(line.split(" "));
        assertThat(run.err()).contains(complaint);
        assertThat(run.out()).isEmpty();
        assertThat(run.status()).isEqualTo(2);
    }
}
