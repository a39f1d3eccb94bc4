package org.gleba.interop.csource;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.gleba.interop.cuda.CudaCompiler;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.loader.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreparedCudaTest {
    @TempDir
    Path folder;

    private static List<String> kernels(PreparedCuda prepared) {
        return prepared.kernels().stream()
                .map(kernel -> kernel.name() + kernel.parameters())
                .toList();
    }

    /** The headers go to files, as none of these has a path for a name. */
    private String compile(PreparedCuda prepared, String probes) throws IOException {
        Needs.nvrtc();
        for (Map.Entry<String, String> header : prepared.headers().entrySet()) {
            Sources.write(folder, header.getKey(), header.getValue());
        }
        List<String> options = new ArrayList<>(prepared.options());
        options.add("-I" + folder);
        return CudaCompiler.compile(prepared.text() + probes, 90, options).log();
    }

    private static String mixed() {
        return StandIns.resource("mixed.cu");
    }

    @Test
    void findsKernelsAndVariables() {
        PreparedCuda prepared = Sources.prepare(mixed());
        assertEquals(
                List.of(
                        "outer::inner::nested[in, out, n]",
                        "limits[out, count, , wide]",
                        "apply[x, range]",
                        "fill_int[x, value]",
                        "fill_float[x, value]",
                        "branches[narrow]",
                        "absent[]"),
                kernels(prepared));
        assertEquals(
                List.of("origin", "taps", "gain", "counters::hits"),
                prepared.variables().stream().map(VariableCandidate::name).toList());
    }

    @Test
    void mixedCodeCompilesWithoutWarningsAndMarkersTellWhatWasKept() throws IOException {
        PreparedCuda prepared = Sources.prepare(mixed());
        StringBuilder probes =
                new StringBuilder("static_assert(sizeof(Wide<float>::type) == 8 && int(Mode::Scale) == 4);\n"
                        + "__device__ auto used = &outer::inner::nested;\n");
        for (KernelCandidate kernel : prepared.kernels()) {
            probes.append(kernel.name().equals("absent") ? "#ifdef " : "#ifndef ")
                    .append(kernel.marker());
            probes.append("\n#error wrong marker of ").append(kernel.name()).append("\n#endif\n");
        }
        assertEquals("", compile(prepared, probes.toString()));
    }

    @Test
    void everyPartOfTheLibraryCompiles() throws IOException {
        StringBuilder text = new StringBuilder("namespace each {\n");
        for (String line : StandIns.resource("library.h").split("\n", -1)) {
            for (String name : line.startsWith("// ") ? line.substring(3).split(" ", -1) : new String[0]) {
                text.append("#ifdef ABSENT\n__device__ ").append(name).append(" x;\n#endif\n");
            }
        }
        PreparedCuda prepared = Sources.prepare(text + "}\n");
        assertEquals("", compile(prepared, "static_assert(std::is_same_v<std::make_unsigned_t<int>, uint>);\n"));
    }

    @Test
    void errorsKeepTheirLineAndColumn() {
        Needs.nvrtc();
        PreparedCuda prepared = Sources.prepare("""
                #ifdef ABSENT
                __global__ void a() {}
                #else
                void host() { a<<<1,
                    1>>>(); } __global__ void b() { host(); }
                #endif
                """);
        String log = String.valueOf(
                assertThrows(GlebaError.class, () -> compile(prepared, "")).hint());
        assertTrue(log.contains("(5): error: identifier \"host\" is undefined"), log);
        assertTrue(prepared.text().contains("\n" + " ".repeat(14) + "__global__ void b()"), prepared.text());
        assertTrue(String.valueOf(prepared.hint("identifier \"host\" is undefined"))
                .contains("__device__"));
    }

    @Test
    void aMissingToolkitHeaderNamesItsPackage() {
        String hint = Sources.prepare("").hint("cannot open source file \"cuda_fp16.h\"");
        assertTrue(String.valueOf(hint).contains("cuda-cudart-dev"), hint);
    }

    @Test
    void headersLoseTheirHostCodeAndGiveKernelsEachTimeTheyAreIncluded() throws IOException {
        Path header = Sources.write(folder, "each.h", "void host() {}\n__global__ void NAME(int* p) {}\n");
        PreparedCuda prepared = Sources.prepare(Sources.in(folder, """
                #define NAME first
                #include "each.h"
                #undef NAME
                #define NAME second
                #define QUOTE(x) #x
                #include QUOTE(each.h)
                """));
        assertEquals(List.of("first[p]", "second[p]"), kernels(prepared));
        assertFalse(prepared.headers().get(header.toString()).contains("host"));
        assertEquals(header, prepared.header(header.toString()));
    }

    @Test
    void definesChooseBetweenHalvesOfADeclaration() {
        assertTrue(kernels(Sources.prepare(Sources.in(folder, mixed(), "-DWIDE=2")))
                .contains("branches[wide]"));
    }

    @Test
    void brokenCodeIsLeftForTheCompiler() {
        for (String text :
                List.of("not C at all", "void f() { {\n__global__ void k() {}", "int a = 1\n__global__ void k() {};")) {
            assertTrue(Sources.prepare(text).text().contains(text), text);
        }
    }

    @Test
    void absurdInputIsRefused() {
        StringBuilder doubling = new StringBuilder("#define M0 x\n");
        for (int i = 1; i < 40; i++) {
            doubling.append("#define M")
                    .append(i)
                    .append((" M" + (i - 1)).repeat(2))
                    .append('\n');
        }
        for (String text : List.of(
                "namespace a {".repeat(100_000),
                doubling + "M39",
                "#define F(x) x\n" + "F(".repeat(500) + ")".repeat(500))) {
            assertEquals(
                    ErrorKind.COMPILE,
                    assertThrows(GlebaError.class, () -> Sources.prepare(text)).kind());
        }
    }

    @Test
    void shuffledTokensKeepTheirLines() {
        List<Token> tokens = Lexer.tokens(mixed());
        Random random = new Random(4);
        for (int round = 0; round < 300; round++) {
            StringBuilder text = new StringBuilder();
            for (int piece = 0; piece < 20; piece++) {
                int start = random.nextInt(tokens.size() - 8);
                for (Token token : tokens.subList(start, start + random.nextInt(8))) {
                    text.append(token.startsLine() ? '\n' : ' ').append(token.text());
                }
            }
            List<String> lines = Sources.prepare(Sources.in(folder, text + "\n#pragma last"))
                    .text()
                    .lines()
                    .toList();
            int line = 0;
            for (String each : lines.subList(0, lines.indexOf("#pragma last"))) {
                line = each.startsWith("#line ") ? Integer.parseInt(each.substring(6)) - 1 : line + 1;
            }
            assertEquals(text.toString().split("\n", -1).length, line, text.toString());
        }
    }
}
