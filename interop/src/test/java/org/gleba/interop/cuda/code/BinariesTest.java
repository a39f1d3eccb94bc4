package org.gleba.interop.cuda.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.gleba.interop.cuda.Builds;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.junit.jupiter.api.Test;

/** Code without source, which NVRTC makes here. */
class BinariesTest {
    private static final String SOURCE = """
            struct Line { char tag; double slope; };
            namespace n { __constant__ float weights[3]; }
            __device__ int count;
            __global__ void typed(const float *x, float3 v, Line line, Line *lines, size_t n) { count += n::weights[n]; }
            extern "C" __global__ void plain(int *x, short y) { printf("%d", y); }
            """;

    private static ModuleImage read(ModuleFormat format, byte[] bytes) {
        return Binaries.read(new ModuleSource(
                format,
                MemorySegment.ofArray(bytes),
                null,
                null,
                new LinkedHashMap<>(),
                List.of(),
                List.of(),
                new LinkedHashMap<>()));
    }

    private static Map<ModuleFormat, byte[]> files() {
        ModuleImage image = Builds.module(SOURCE, "-arch=sm_90");
        byte[] cubin = image.binary();
        byte[] fatbin = new byte[16 + 64 + cubin.length];
        ByteBuffer.wrap(fatbin)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0xba55ed50)
                .putShort((short) 1)
                .putShort((short) 16)
                .putLong(64L + cubin.length)
                .putShort((short) 2)
                .putShort((short) 0x101)
                .putInt(64)
                .putLong(cubin.length)
                .put(16 + 64, cubin);
        return Map.of(
                ModuleFormat.CUBIN,
                cubin,
                ModuleFormat.FATBIN,
                fatbin,
                ModuleFormat.PTX,
                image.ptx().getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void eachFormatTellsItsKernelsAndVariables() {
        files().forEach((format, bytes) -> {
            ModuleImage image = read(format, bytes);
            assertThat(image.kernels())
                    .as(format.label())
                    .extracting(kernel -> kernel.name() + ": " + Builds.signature(kernel))
                    .containsExactlyInAnyOrder(
                            "typed: const f32*, float3, 16 bytes, void*, u64", "plain: 8 bytes, 2 bytes");
            assertThat(image.kernels())
                    .anyMatch(kernel ->
                            kernel.name().equals("plain") && kernel.code().prints());
            assertThat(image.variables())
                    .extracting(VariableEntry::name)
                    .containsExactlyInAnyOrder("n::weights", "count");
        });
    }

    @Test
    void aBinaryThatIsCutShortOrOfAnotherKindIsRefused() {
        Map<ModuleFormat, byte[]> files = files();
        for (ModuleFormat format : List.of(ModuleFormat.CUBIN, ModuleFormat.FATBIN)) {
            byte[] whole = Objects.requireNonNull(files.get(format));
            for (int length = 0; length < whole.length; length += length < 100 ? 1 : 61) {
                byte[] cut = Arrays.copyOf(whole, length);
                assertThatThrownBy(() -> read(format, cut)).isInstanceOf(GlebaError.class);
            }
        }
        files.forEach((format, bytes) -> files.keySet().stream()
                .filter(other -> other != format)
                .forEach(other -> assertThatThrownBy(() -> read(other, bytes)).isInstanceOf(GlebaError.class)));
    }

    @Test
    void damageIsRefusedOrHarmlessToRead() {
        Map<ModuleFormat, byte[]> files = files();
        Random random = new Random(2);
        int refused = 0;
        for (ModuleFormat format : List.of(ModuleFormat.CUBIN, ModuleFormat.FATBIN, ModuleFormat.PTX)) {
            for (int i = 0; i < 500; i++) {
                byte[] bytes = Objects.requireNonNull(files.get(format)).clone();
                for (int flips = 0; flips < 8; flips++) {
                    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
                }
                try {
                    read(format, bytes).kernels().forEach(Builds::signature);
                } catch (GlebaError _) {
                    refused++;
                }
            }
        }
        assertThat(refused).isBetween(300, 1400);
    }

    @Test
    void handWrittenPtx() {
        PtxOutline outline = new PtxOutline("""
                .version 7.0 /* .entry no() {} */ .target sm_50
                .extern .func (.param .b32 result) vprintf(.param .b64 a, .param .b64 b);
                .global .u32 a = 1, b[2] = {1, 2};
                .func talk() { call (r), vprintf, (x, y); }
                .entry first(.param.u64 .ptr.global.align 16 p, .param .align 4 .b8 s[0xc]) .reqntid 8, 4 { { call talk; } }
                .entry second { ld.global.u32 %r, [b+4]; }
                """);
        assertThat(outline.kernels())
                .containsExactly(
                        new KernelCode("first", List.of(8, 12), true, false, List.of(8, 4, 1), List.of()),
                        new KernelCode("second", List.of(), false, false, List.of(), List.of("b")));
    }
}
