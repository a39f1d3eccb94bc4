package org.gleba.interop.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.gleba.interop.foreign.Diagnostic.Severity.ERROR;
import static org.gleba.interop.foreign.Diagnostic.Severity.WARNING;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.gleba.interop.backend.DriverModule;
import org.gleba.interop.foreign.BuildFailure;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.loader.Needs;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Headers, defines, diagnostics and the cache, with a real OpenCL compiler. */
class ModuleSourceTest {
    @AutoClose
    private static ModuleRig rig;

    @TempDir
    private Path folder;

    @BeforeAll
    static void open() {
        rig = new ModuleRig();
    }

    @Test
    void sourceLoadsAsPeopleHaveIt() throws IOException {
        write("my headers/deep/a.h", "\uFEFF#pragma once\r\n#include \"../b.h\"\r\nstruct Once { int32_t x; }; // end");
        write("my headers/b.h", "#ifndef B\n#define B 100\n#include \"deep/a.h\"\n#include <stdint.h>\n#endif");
        String text = """
                #include <math.h>
                #include <stdio.h>
                #include <stdbool.h>
                #include <stddef.h>
                #include <float.h>
                #include <limits.h>
                #include <stdint.h>
                #if 0
                #include "absent.h"
                #include <b.h>
                #elif __has_include(<b.h>)
                #include <deep/a.h>
                #endif
                #include <deep/a.h> /* again,
                   and harmless */
                kernel void k(global int64_t *out) { *out = B + (SUM) + sizeof(TEXT) + sqrtf(FOUR) + 1000 * __LINE__; }\
                """;
        Map<String, String> defines = Map.of("SUM", "10 + 20", "TEXT", "\"a 'b'\"");
        List<Path> include = List.of(folder.resolve("my headers"));
        DriverModule module =
                rig.load(ModuleRig.source(text, folder, defines, include, "-Werror -DFOUR=2.f * 2"), null);

        assertThat(rig.result(module)).isEqualTo(16_138);
    }

    @Test
    void theCacheKeepsWarningsAndNoticesAnEditedHeader() throws IOException {
        Path header = write("n.h", "#warning old\n#define N 1\ntypedef long word;");
        Path cache = folder.resolve("cache");
        ModuleSource source = ModuleRig.source("#include \"n.h\"\nkernel void k(global word *x) { *x = N; }", folder);
        DriverModule cold = rig.load(source, cache);
        byte[] ledger = Files.readAllBytes(cache.resolve("usage-1"));
        DriverModule warm = rig.load(source, cache);

        assertThat(cache.resolve("usage-1")).hasBinaryContent(ledger);
        assertThat(warm.diagnostics())
                .isEqualTo(cold.diagnostics())
                .containsExactly(new Diagnostic(WARNING, header, 1, 2, "old"));
        assertThat(warm.function("k").parameters()).hasToString("[x: i64*]");
        assertThat(rig.result(warm)).isEqualTo(1);

        write("n.h", "\n#warning old\n#define N 1\ntypedef long word;");
        assertThat(rig.load(source, cache).diagnostics()).containsExactly(new Diagnostic(WARNING, header, 2, 2, "old"));
        write("n.h", "#define N 2\ntypedef long word;");
        assertThat(rig.result(rig.load(source, cache))).isEqualTo(2);
    }

    @Test
    void aHeaderWhoseNameIsComputedIsReadEachTime() throws IOException {
        String text = "#define NAME \"n.h\"\n#include NAME\nkernel void k(global long *x) { *x = N; }";
        for (int n = 1; n <= 2; n++) {
            write("n.h", "#define N " + n);
            assertThat(rig.result(rig.load(ModuleRig.source(text, folder), folder.resolve("cache"))))
                    .isEqualTo(n);
        }
    }

    @Test
    void errorsNameTheUsersFileLineAndColumn() throws IOException {
        Path header = write("bad.h", "\nint f() { return first; }");
        String text = "#if 0\n#include \"bad.h\"\n#endif\n#include \"bad.h\"\n#line 70\ntypedef int T;\n"
                + "kernel void k(T x) { /* \u00e9 */ second; }";

        assertThat(errors(text))
                .containsExactly(
                        new Diagnostic(ERROR, header, 2, 18, "use of undeclared identifier 'first'"),
                        new Diagnostic(ERROR, null, 7, 30, "use of undeclared identifier 'second'"));
        assertThat(errors("\n#include <absent.h>"))
                .containsExactly(new Diagnostic(ERROR, null, 2, 2, "cannot find the header 'absent.h'"));
    }

    @Test
    void anUnfinishedSourceShowsNothingOfTheProbes() {
        assertThat(errors("typedef int T;\nkernel void k(T x) {"))
                .containsExactly(new Diagnostic(ERROR, null, 2, 21, "expected '}'"));
    }

    @Test
    void recursionIsRefusedBeforePoclInlinesIt() {
        assumeTrue(((OpenClDevice) Needs.openCl()).isPocl(), "other drivers may run recursive functions");

        assertThat(errors("int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }\nkernel void k(int n) { f(n); }"))
                .containsExactly(new Diagnostic(ERROR, null, 1, 5, "'f' calls itself, which OpenCL C does not allow"));
    }

    private List<Diagnostic> errors(String text) {
        return catchThrowableOfType(BuildFailure.class, () -> rig.load(ModuleRig.source(text, folder), null))
                .diagnostics()
                .stream()
                .filter(diagnostic -> diagnostic.severity() == ERROR)
                .toList();
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text).toRealPath();
    }
}
