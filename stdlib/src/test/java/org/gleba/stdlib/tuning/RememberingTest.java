package org.gleba.stdlib.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.io.IOAccess;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RememberingTest {
    /** Only the configuration that loses launches {@code other}. */
    private static final String SCRIPT = """
            let gain = 2
            let settings = {offset: 1}
            fn helper(v) => v * gain
            kernel chosen(x) { x[0] += 1 }
            kernel other(x) { x[0] = helper(x[0]) }
            let x = zeros(4, f32)
            var calls = 0
            let seen = []
            fn run(cfg) {
              calls += settings.offset
              seen.push(cfg)
              if cfg.way == 1 { chosen(x, threads: 1) } else { other(x, threads: 1) }
            }
            let best = tune(run, {way: [1, 2]}, check: fn(cfg, result) => x[0] == 1, budget: 0)
            best.remembered and calls == 1
            """;

    private static final Findings SAMPLE = new Findings(
            "work",
            Map.of("name", "value"),
            Map.of("/k.cu", "text"),
            List.of(Trial.failed("value", "the block is too large"), new Trial(0.25, 3, "", "")));
    private static final List<String> KEY = List.of("tune", "cpu", "a processor", "", "code");

    @TempDir
    Path folder;

    private static boolean recalls(Context context, String script) {
        return context.eval("gleba", script).asBoolean();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x[0] += 1       | x[0] += 1.0
            = helper(x[0])  | = helper(x[1])
            v * gain        | gain * v
            gain = 2        | gain = 3
            {offset: 1}     | {offset: 1, more: 2}
            zeros(4, f32)   | zeros(5, f32)
            zeros(4, f32)   | zeros(4, f64)
            way: [1, 2]     | way: [2, 1]
            budget: 0       | budget: 0, remember: false
            budget: 0       | budget: 0, refresh: true
            """)
    void anEditIsNoticed(String before, String after) {
        try (Context context = Context.create("gleba")) {
            assertThat(recalls(context, SCRIPT)).isFalse();
            assertThat(recalls(context, "# Code that it cannot reach.\nlet unused = now()\n" + SCRIPT))
                    .isTrue();
            assertThat(recalls(context, SCRIPT.replace(before, after))).isFalse();
        }
    }

    @Test
    void aWinnerThatNoLongerPassesItsCheckIsReplaced() {
        try (Context context = Context.create("gleba")) {
            assertThat(context.eval("gleba", """
                    let state = {good: 1, calls: 0}
                    fn search() => tune(fn(cfg) { state.calls += 1 }, {a: [1, 2]}, check: fn(c, r) => c.a == state.good, budget: 0)
                    let first = search()
                    state.good = 2
                    [first.a, search().a, search().remembered]""")).hasToString("[1, 2, true]");
        }
    }

    @Test
    void onlyAContextWithFilesHandsItOn() {
        String script = SCRIPT.replace("seen.push(cfg)", "seen.push(\"" + UUID.randomUUID() + "\")");
        List<Boolean> recalled = new ArrayList<>();
        for (IOAccess access : List.of(IOAccess.NONE, IOAccess.ALL, IOAccess.ALL, IOAccess.NONE)) {
            try (Context context = Context.newBuilder("gleba").allowIO(access).build()) {
                recalled.add(recalls(context, script));
            }
        }
        assertThat(recalled).containsExactly(false, false, true, false);
    }

    @Test
    void theCheckedInSampleIsTheFormat() throws IOException {
        new Winners(folder).keep(KEY, SAMPLE);
        try (InputStream sample = RememberingTest.class.getResourceAsStream("findings-v1.bin")) {
            assertThat(storedFile()).hasBinaryContent(sample.readAllBytes());
        }
        assertThat(new Winners(folder).find(KEY)).isEqualTo(SAMPLE);
    }

    @Test
    void damageMeansThatNothingIsFound() throws IOException {
        byte[] whole = SAMPLE.encode();
        for (int length = 0; length < whole.length; length++) {
            assertThat(Findings.decode(Arrays.copyOf(whole, length))).isNull();
        }
        whole[3]++;
        assertThat(Findings.decode(whole)).as("another version").isNull();

        new Winners(folder).keep(KEY, SAMPLE);
        byte[] file = Files.readAllBytes(storedFile());
        file[file.length - 10]++;
        Files.write(storedFile(), file);
        assertThat(new Winners(folder).find(KEY)).isNull();
    }

    private Path storedFile() {
        return folder.toFile()
                .listFiles((_, name) -> name.endsWith(".kernel"))[0]
                .toPath();
    }
}
