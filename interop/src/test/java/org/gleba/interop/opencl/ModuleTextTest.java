package org.gleba.interop.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gleba.interop.foreign.Diagnostic.Severity.ERROR;
import static org.gleba.interop.foreign.Diagnostic.Severity.NOTE;
import static org.gleba.interop.foreign.Diagnostic.Severity.WARNING;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.gleba.interop.csource.Includes;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.ForeignParameter;
import org.gleba.interop.foreign.ForeignType;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The parts of building a module that need no driver. */
class ModuleTextTest {
    @TempDir
    private Path folder;

    @Test
    void nvidiasLogIsRead() {
        String log = """
                gleba-file-0:2:5: warning: unused variable 'a'
                int a = missing();
                    ^
                gleba-file-0:1:3: note: expanded from macro 'M'
                gleba-probe:9:1: warning: of no concern
                gleba-file-0:1:1: note: about the probe
                ptxas fatal   : Unresolved extern function 'missing'
                ptxas error   : Entry function 'k' uses too much shared data
                """;

        assertThat(new BuildLog(log, flat("// first\nint a = missing();")).diagnostics())
                .containsExactly(
                        new Diagnostic(WARNING, null, 2, 5, "unused variable 'a'"),
                        new Diagnostic(NOTE, null, 1, 3, "expanded from macro 'M'"),
                        new Diagnostic(ERROR, null, 2, 9, "'missing' is used but never defined"),
                        new Diagnostic(ERROR, null, 0, 0, "Entry function 'k' uses too much shared data"));
    }

    @Test
    void linesOfTheWholeTextAreTracedToTheirFiles() throws IOException {
        Path header = Files.writeString(folder.resolve("a.h"), "#pragma once\r\n\r\nfirst;")
                .toRealPath();
        FlatSource flat = flat("#if 1\n#include \"a.h\"\n#endif\n\nsecond;");
        List<String> lines = flat.text().lines().toList();
        String log = "<kernel>:" + (lines.indexOf("first;") + 1) + ":1: warning: one\n"
                + "<kernel>:" + (lines.indexOf("second;") + 1) + ":7: error: two\n"
                + "<kernel>:" + (lines.size() + 1) + ":1: error: in a probe\n"
                + "(): Warning: Function k is a kernel, so overriding noinline attribute.";
        BuildLog read = new BuildLog(log, flat);

        assertThat(read.diagnostics())
                .containsExactly(
                        new Diagnostic(WARNING, header, 3, 1, "one"), new Diagnostic(ERROR, null, 5, 7, "two"));
        assertThat(read.blamesProbe()).isTrue();
    }

    @Test
    void localMemoryIsSeenThroughMacrosAndTypedefs() {
        for (String declaration : List.of("#define L __local int\n", "typedef __local int L;\n")) {
            Outline outline = new Outline(
                    flat(declaration + "kernel void k() { L tile[4]; }").text());
            assertThat(new Mentions(outline, true, List.of("__local")).contains("k"))
                    .isTrue();
        }
        Outline outline = new Outline(
                flat("kernel void k(__local int *given) { *given = 1; }").text());
        assertThat(new Mentions(outline, true, List.of("__local")).contains("k"))
                .isFalse();
    }

    @Test
    void anErrorInAMacroIsShownWhereThatIsUsed() {
        String log = "error: gleba-file-0:1:4 <Spelling=gleba-prelude:2:11>: expected expression";

        assertThat(new BuildLog(log, flat("x; N;")).diagnostics())
                .containsExactly(new Diagnostic(ERROR, null, 1, 4, "expected expression"));
    }

    @Test
    void oneStringMayHoldSeveralOptions() {
        ModuleOptions options = ModuleOptions.of(ModuleRig.source(
                "", folder, Map.of(), List.of(), "-I \"/a b\" -DX=1 - 2 -cl-mad-enable", "-D", "Y", "-Werror -I/c"));

        assertThat(options.folders()).containsExactly("-I/a b", "-I/c");
        assertThat(options.flags()).isEqualTo("-cl-kernel-arg-info -cl-mad-enable -Werror");
        assertThat(options.defines()).isEqualTo("#define X 1 - 2\n\n#define Y 1\n\n");
    }

    @Test
    void guardedHeadersArePastedOnce() throws IOException {
        for (int i = 0; i < 60; i++) {
            String next = i == 59 ? "" : ("#include \"" + (i + 1) + ".h\"\n").repeat(2);
            String guarded = "#ifndef H" + i + "\n#define H" + i + "\n" + next + "#endif";
            Files.writeString(folder.resolve(i + ".h"), i % 2 == 0 ? guarded : "#pragma once\n" + next);
        }

        assertThat(flat("#include \"0.h\"").text()).hasSizeLessThan(50_000);
    }

    @Test
    void onlyKernelsThatMayReachPrintfPrint() {
        String source = """
                #define SAY(x) say(x)
                void say(int x) { printf("%d", x); }
                kernel void direct() { printf("a"); }
                kernel void quiet() { /* printf */ int x = 1; }
                kernel __attribute__((vec_type_hint(int))) void indirect() { if (1) { SAY(1); } }
                """;

        assertThat(printing(source)).containsExactly("direct", "indirect");
        assertThat(printing(source + "#define MAKE(name) kernel void name() { say(2); }\nMAKE(made)"))
                .contains("made");
        assertThat(printing("#define HEAD kernel void made()\nHEAD { printf(\"a\"); }"))
                .contains("made");
        assertThat(printing("#define JOIN(a, b) a##b\nkernel void quiet() {}")).isEmpty();
    }

    @Test
    void onlyRecursionThatIsSureIsFound() {
        Outline outline = new Outline(flat("""
                int odd(int n);
                int even(int n) { return n == 0 || odd(n - 1); }
                int odd(int n) { return n != 0 && even(n - 1); }
                int leaf() { return 1; }
                int maybe() {
                #ifdef HOST
                  maybe();
                #endif
                  return leaf() + leaf();
                }
                kernel void good() { maybe(); leaf(); }
                kernel void bad() { leaf(); even(4); }
                """).text());

        assertThat(new Recursion(outline).from("good")).isNull();
        assertThat(new Recursion(outline).from("bad")).isEqualTo("even");
    }

    @Test
    void theFirstCacheFormatStillReads() throws IOException {
        CLayout line = new CLayout("Line", CLayout.Form.STRUCT, 16, List.of(new DType.Leaf(Scalar.F64, 8)));
        List<ForeignParameter> parameters = List.of(
                new ForeignParameter("a", new ForeignType.Value(line)),
                new ForeignParameter("b", new ForeignType.Pointer(null, true, false)),
                new ForeignParameter("c", new ForeignType.Local(CLayout.of(Scalar.F32))),
                new ForeignParameter("d", new ForeignType.Image(2, false, true)),
                new ForeignParameter("e", new ForeignType.Sampler()),
                new ForeignParameter(null, new ForeignType.Unsupported("queue_t")));
        List<String> spellings =
                List.of("Line", "__global void *", "__local void *", "image2d_t", "sampler_t", "queue_t");
        BuiltModule expected = new BuiltModule(
                ByteBuffer.wrap(new byte[] {1, 2, 3}),
                List.of(new BuiltModule.Entry("step", "_cl_step", parameters, spellings, List.of(8, 4, 1), true)),
                List.of(new Diagnostic(WARNING, Path.of("a.h"), 3, 4, "unused")));

        try (InputStream sample = ModuleTextTest.class.getResourceAsStream("version-1.module")) {
            byte[] bytes = sample.readAllBytes();
            assertThat(BuiltModule.decode(bytes)).isEqualTo(expected);
            assertThat(expected.encode()).isEqualTo(bytes);
            assertThat(BuiltModule.decode(Arrays.copyOf(bytes, bytes.length - 1)))
                    .isNull();
            bytes[3]++;
            assertThat(BuiltModule.decode(bytes)).isNull();
        }
    }

    private List<String> printing(String source) {
        Mentions printing = new Mentions(new Outline(flat(source).text()), true, List.of("printf"));
        return List.of("direct", "quiet", "indirect", "made").stream()
                .filter(printing::contains)
                .toList();
    }

    private FlatSource flat(String text) {
        return new FlatSource(Includes.of(ModuleRig.source(text, folder)), "");
    }
}
