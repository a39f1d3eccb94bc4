package org.gleba.language.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Program;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;
import org.gleba.interop.ir.pass.LoopEscape;
import org.gleba.interop.ir.pass.Uniformity;
import org.gleba.language.syntax.Parser;
import org.gleba.language.syntax.SourceText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What results cannot show: that the IR does no more than it has to. */
class GeneratedCodeTest {
    @Test
    void asksOnlyForTheParametersThatItUses() {
        String kernel = "kernel k(m: f32[,], unused: f32[]) { m[1, 2] = m[2, 1] }";
        assertThat(Snippets.compile("unchecked " + kernel).kernel().parameters())
                .hasExactlyElementsOfTypes(Parameter.Pointer.class, Parameter.Stride.class);
        assertThat(Snippets.compile(kernel).kernel().parameters())
                .filteredOn(Parameter.Extent.class::isInstance)
                .hasSize(2);
    }

    @Test
    void movesVectorsInWidePiecesAndPartsAlone() {
        assertThat(lanesLoaded("unchecked kernel k(v: f32x8[]) { v[0] = v[1] }"))
                .containsExactly(4, 4);
        assertThat(lanesLoaded("unchecked kernel k(v: f32x3[]) { v[0] = v[1] }"))
                .containsExactly(4);
        assertThat(lanesLoaded("unchecked kernel k(v: f32x8[]) { v[0].y += v[1][7] }"))
                .containsExactly(1, 1);
    }

    @Test
    void checksOnlyWhatCanFail() {
        assertThat(kernel("kernel k(const B: i32, n: i32) { let a = n // 3 + n % B + n ** 3 }")
                        .mayFault())
                .isFalse();
        assertThat(kernel("kernel k(n: i32) { let a = 1 // n }").mayFault()).isTrue();
        assertThat(kernel("unchecked kernel k(n: i32, x: i32[]) { x[n] //= n }").mayFault())
                .isFalse();
    }

    @Test
    void sharedArraysAloneDoNotNeedWholeBlocks() {
        Program program = Snippets.compile("kernel k() { shared a: f32[4]; a[0] = 1 }");
        assertThat(program.kernel().cooperative()).isTrue();
        assertThat(program.wholeBlocks()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', textBlock = """
        var i = 0; while i < n { i += 2 }; x[i] = 1                      → false → 0
        for i in 0..x[0] { x[i] = 0 }                                    → false → 0
        var i = n; while i > 0 { barrier(); x[local_id.x] += 1; i //= 2 } → false → 0
        var i = 0; while x[i] == 0 { i += 1 }                            → true  → 0
        var i = 0; while x[i] == 0 { i += 1 }; barrier()                 → true  → 0
        x[local_id.x] = 1; var i = 0; while x[i] == 0 { i += 1 }; if i > 2 { barrier() } → true  → 3
        while x[0] == 0 { barrier() }                                    → true  → 3
        """)
    void loopsGetAnEscapeOnlyWhereAFaultCouldHoldThem(String body, boolean escapes, int extraBarriers) {
        Kernel before = kernel("kernel k(x: i32[], n: i32) { " + body + " }");
        Kernel after = LoopEscape.apply(before);
        assertThat(!after.equals(before)).isEqualTo(escapes);
        assertThat(all(after, Stmt.Barrier.class))
                .hasSize(all(before, Stmt.Barrier.class).size() + extraBarriers);
        assertThat(Uniformity.of(after).firstDivergentSite()).isNull();
    }

    @Test
    void aSignatureReadsAsItWasWritten() {
        String script = "kernel k(const B: f32, m: f32[,], f) { }";
        var syntax = (org.gleba.language.syntax.Stmt.Kernel) Parser.parse(new SourceText("test", script, script))
                .statements()
                .getFirst();
        assertThat(KernelSignature.of(syntax, _ -> new Outer.Type(Scalar.F32)))
                .hasToString("k(const B: f32, m: f32[,], f)");
    }

    private static Kernel kernel(String script) {
        return Snippets.compile(script).kernel();
    }

    private static List<Integer> lanesLoaded(String script) {
        return all(kernel(script), Stmt.Load.class).stream()
                .map(load -> load.targets().size())
                .toList();
    }

    private static <T extends Stmt> List<T> all(Kernel kernel, Class<T> kind) {
        List<Stmt> statements = new ArrayList<>();
        Trees.forEach(kernel.body(), statements::add);
        return statements.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
