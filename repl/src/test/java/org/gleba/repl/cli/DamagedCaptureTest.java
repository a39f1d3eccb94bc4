package org.gleba.repl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No launch of a damaged capture runs. */
class DamagedCaptureTest {
    @TempDir
    Path folder;

    private Captures captures;

    @BeforeEach
    void capture() {
        captures = new Captures(folder);
        captures.capture("""
                kernel set(x: f32[]) { x[global_id.x] = 1 }
                capture(FILE, fn() => set(zeros(4), threads: 4))
                """);
    }

    private void assertRefused(String problem) {
        Transcript replay = captures.replay();
        assertThat(replay.err()).startsWith("error: cannot replay ").contains(problem);
        assertThat(replay.out()).isEmpty();
        assertThat(replay.status()).isOne();
    }

    @Test
    void anyChangedOrMissingByteIsFound() throws IOException {
        byte[] whole = Files.readAllBytes(captures.file());
        Random random = new Random(8);
        for (int at = 0; at < whole.length; at += at < whole.length - 100 ? 1 + random.nextInt(60) : 7) {
            byte[] changed = whole.clone();
            changed[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
            Files.write(captures.file(), changed);
            assertRefused("");
            Files.write(captures.file(), Arrays.copyOf(whole, at));
            assertRefused("");
        }
    }

    @Test
    void packingItAgainIsNoDamageButChangingAnEntryIs() throws IOException {
        captures.repack(_ -> {});
        assertThat(captures.replay().status()).isZero();
        byte[] whole = Files.readAllBytes(captures.file());
        for (String name : captures.entries().keySet()) {
            captures.repack(entries -> Objects.requireNonNull(entries.get(name))[1] = '\t');
            assertRefused("checksum");
            captures.repack(entries -> entries.remove(name));
            assertRefused("no entry");
            Files.write(captures.file(), whole);
        }
    }

    @ParameterizedTest
    @CsvSource({"../out.txt, leave the folder", "/out.txt, leave the folder", "a\\b, leave the folder", "more, not list"
    })
    void anAddedEntryIsRefused(String name, String problem) throws IOException {
        captures.repack(entries -> entries.put(name, new byte[1]));
        assertRefused(problem);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "version": 1       | "version": 2                     | version 2 of the format
            "bytes": 16        | "bytes": 9000000000000000        | checksum
            "shape": .\\s*4    | "shape": [4000000000000          | does not fit
            "strides": .\\s*1  | "strides": [9223372036854775807  | does not fit
            "offset": 0        | "offset": 4                      | does not fit
            "memory": 0        | "memory": 1                      | out of range
            "buffer": "f32"    | "buffer": "print"                | dtype
            "source": "        | "source": "../                   | leave the folder
            "launches"         | "lunches"                        | launches
            """)
    void aManifestThatCannotBeRightIsRefused(String pattern, String replacement, String problem) throws Exception {
        captures.editManifest(pattern, replacement);
        assertRefused(problem);
    }
}
