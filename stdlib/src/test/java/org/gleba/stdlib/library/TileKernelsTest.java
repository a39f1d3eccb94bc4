package org.gleba.stdlib.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.io.IOAccess;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the scan and sort kernels for GPUs without warps on the built-in device, which checks every index. */
class TileKernelsTest {
    private static final String IS_GPU = "device.attributes.gpu";

    @TempDir
    Path folder;

    private Context context;

    @BeforeEach
    void importKernels() throws IOException {
        assertThat(source("scan_tiles")).contains(IS_GPU);
        for (String name : List.of("scan_tiles", "sort_keys", "sort_short", "sort_radix", "sort_tiles")) {
            Files.writeString(folder.resolve(name + ".gleba"), source(name).replace(IS_GPU, "true"));
        }
        Files.writeString(folder.resolve("scan.gleba"), "let cumsum = gleba.cumsum");
        context = Context.newBuilder("gleba")
                .allowIO(IOAccess.ALL)
                .currentWorkingDirectory(folder)
                .build();
        context.eval("gleba", """
                import "scan_tiles.gleba" as tiles
                import "sort_short.gleba" as short
                import "sort_radix.gleba" as radix
                assert(tiles.suit(device()))
                fn numbers(rows, n) => buffer(list(0..rows * n).map(fn(i) => i * i % 70001 - 300)).reshape([rows, n])
                """);
    }

    @AfterEach
    void close() {
        context.close();
    }

    @ParameterizedTest
    @CsvSource({"3, 255", "2, 1000", "3, 4097"})
    void tilesGiveTheSumsThatChunksDo(int rows, int length) {
        String script = """
                let x = numbers(%d, %d)
                let out = zeros(x.shape, dtype: i64)
                tiles.scan(x, out, i64)
                out.to_list() == cumsum(x, axis: 1).to_list()
                """.formatted(rows, length);

        assertThat(context.eval("gleba", script).asBoolean()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"short, 41, 100", "radix, 2, 7169"})
    void tilesGiveTheOrderThatChunksDo(String method, int rows, int length) {
        String script = """
                let method = %s
                let x = numbers(%d, %d)
                let [values, order] = [zeros(x.shape, dtype: i32), zeros(x.shape, dtype: i32)]
                method.sort(x.view(u32), values.view(u32), i32, false)
                method.sort(x.view(u32), order, i32, true)
                values.to_list() == sort(x).to_list() and order.to_list() == argsort(x).to_list()
                """.formatted(method, rows, length);

        assertThat(context.eval("gleba", script).asBoolean()).isTrue();
    }

    private static String source(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Library.class.getResourceAsStream(name + ".gleba"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
