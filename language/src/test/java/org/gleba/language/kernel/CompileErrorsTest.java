package org.gleba.language.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.ir.BufferType;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.build.Tidy;
import org.gleba.language.syntax.SourceError;
import org.gleba.language.syntax.Span;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompileErrorsTest {
    private static final String PRELUDE = """
        let table = [1, 2]
        var counter = 0
        fn twice(v, by = 2) => v * by
        fn typed(b: f32[]) => b[0]
        fn positive(v) { if v > 0 { return v } }
        fn even(v) => if v == 0 { true } else { odd(v - 1) }
        fn odd(v) => not even(v)
        fn sync() { barrier() }
        kernel k(x: f32[], m: i32[,], b: u8[], n: i32, v: f32x3, total) {
          let t = local_id.x
        """;

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '§', textBlock = """
        x[0] = table[0]            → table       → which is a list
        x[0] = counter             → counter     → outer var 'counter'
        x[0] = missing             → missing     → not defined
        x[threadIdx.x] = 1         → threadIdx   → did you mean 'local_id'
        x[0] = fmaxf(x[0], 1)      → fmaxf       → did you mean 'max'
        var s = 0; s += x[0]       → s += x[0]   → or make the target f32
        let a = [1]                → [1]         → cannot use a list
        let a = {a: 1}             → {a: 1}      → cannot use a map
        let a = x[1:]              → 1:          → cannot use a slice
        let a = zeros(3)           → zeros       → only on the host
        let a = v @ v              → v @ v       → cannot use '@'
        let a = n in x             → x           → only a range
        throw "a"                  → throw "a"   → cannot use 'throw'
        try { } catch { }          → try { } catch { } → cannot use 'try'
        with n { }                 → with n { }  → cannot use 'with'
        use a = 1                  → use a = 1   → cannot use 'use'
        import "a" as a            → import "a" as a → cannot use 'import'
        test "a" { }               → test "a" { } → cannot use 'test'
        kernel j() { }             → kernel j() { } → cannot define a kernel
        return 1                   → return 1    → cannot return a value
        let a = even(n)            → even(v)     → recursion
        m[0, 0] = x[0]             → m[0, 0] = x[0] → storing f32 in i32 needs a cast
        m[0, 0] = 1.5              → m[0, 0] = 1.5 → needs a cast
        m[0, 0] /= 2               → m[0, 0] /= 2 → needs a cast
        b[0] = n                   → b[0] = n    → storing i32 in u8 needs a cast
        x[0] = f64(n)              → x[0] = f64(n) → storing f64 in f32 needs a cast
        var a: bool = 1            → var a: bool = 1 → needs a cast
        var a: i32x3 = v           → var a: i32x3 = v → storing f32x3 in i32x3
        x[0] = v                   → x[0] = v    → cannot store f32x3 in f32
        b[0] = 300                 → b[0] = 300  → 300 does not fit in u8
        b[0] = if t > 0 { 1 } else { -1 } → b[0] = if t > 0 { 1 } else { -1 } → -1 does not fit in u8
        let a = n + (1 << 40)      → n + (1 << 40) → does not fit in i32
        x[0] = 1e300               → x[0] = 1e300 → 1e300 does not fit in f32
        let a = 9 ** 9 ** 9        → 9 ** 9 ** 9 → too large for any dtype
        let a = x[0] & 1           → x[0] & 1    → takes integers
        let a = v + f32x2(1)       → v + f32x2(1) → cannot combine
        if n { }                   → n           → must be a bool
        let a = where(n, 1, 2)     → where(n, 1, 2) → must be a bool
        x[n / 2] = 0               → x[n / 2]    → must be an integer
        m[0][0] = 1                → m[0]        → takes 2 indices, not 1
        let a = n[0]               → n[0]        → cannot index
        let a = x + 1              → x           → found a buffer
        let a = global_id + 1      → global_id   → write global_id.x
        let a = global_id.w        → w           → it has .x, .y and .z
        let a = v.w                → w           → no member 'w'
        let a = x.sum()            → sum         → no member 'sum'
        let a = m.shape[2]         → m.shape[2]  → only 2 axes
        let a = m.shape[n]         → m.shape[n]  → known when the kernel is compiled
        let a = len(total)         → len(total)  → no axes
        let a = len(n)             → n           → cannot take the len
        let [a] = m.shape          → [a]         → 2 values into 1 name
        let [a] = n                → [a]         → cannot unpack
        t = 1                      → t           → cannot assign to 't'
        for i in 0..2 { i = 1 }    → i           → cannot assign to 'i'
        x += 1                     → x           → the whole of a buffer
        let t = 1                  → t           → already declared
        for i in m { }             → m           → cannot loop over
        for i in 0..1.5 { }        → 1.5         → must be an integer
        for i in range() { }       → range()     → 1 to 3 arguments
        var a: f32[n]              → n           → known when the kernel is compiled
        var a: f32[0]              → 0           → at least 1
        var a: f32[]               → f32[]       → needs a size
        shared a: f32              → f32         → needs a size
        var a: n = 1               → n           → not a dtype
        var a: f32[64, 65]         → var a: f32[64, 65] → private arrays are too large
        shared a: u8[1 << 40, 1 << 40] → shared a: u8[1 << 40, 1 << 40] → more shared memory
        shared a: u8[49152]; block_sum(t) → k    → more shared memory
        struct S { a: f32[2] }     → f32[2]      → cannot be an array
        struct S { a: f32 }; S()   → S()         → needs a value for 'a'
        struct S { a: f32 }; S(1) + 1 → S(1) + 1 → cannot take the struct S
        f32x4(v)                   → f32x4(v)    → takes 4 lanes, not 3
        f32(v)                     → f32(v)      → cannot cast
        bitcast(u8, n)             → bitcast(u8, n) → cannot bitcast i32 to u8
        n(1)                       → n           → cannot call
        twice()                    → twice()     → needs a value for 'v'
        twice(1, 2, 3)             → twice(1, 2, 3) → takes 2 arguments, not 3
        twice(1, v: 2)             → v: 2        → twice
        twice(1, times: 2)         → times: 2    → no parameter named 'times'
        twice(x)                   → v           → called from line 11
        typed(b)                   → b           → expected f32[], found u8[]
        x[0] = positive(n)         → positive(n) → only some paths
        let a = if n > 0 { v } else { 1 } → if n > 0 { v } else { 1 } → f32x3 in one case and i32 in another
        let a = if n > 0 { x } else { b } → if n > 0 { x } else { b } → can be chosen
        sqrt(1, 2)                 → sqrt(1, 2)  → takes 1 argument, not 2
        sqrt(x: 1)                 → x: 1        → no named arguments
        dot(n, n)                  → dot(n, n)   → takes vectors
        cross(f32x2(1), f32x2(1))  → cross(f32x2(1), f32x2(1)) → three lanes
        print("${"a":5}")          → "a"         → only numbers can be formatted
        atomic_add(n, 1)           → n           → works on an element
        atomic_add(b[0], 1)        → atomic_add(b[0], 1) → cannot work on u8
        atomic_or(x[0], 1)         → atomic_or(x[0], 1) → cannot work on f32
        atomic_cas(x[0], 1)        → atomic_cas(x[0], 1) → takes 3 arguments
        var a: i32[1]; atomic_add(a[0], 1) → atomic_add(a[0], 1) → private array
        """)
    void refuses(String code, String underlined, String advice) {
        SourceError error = failure(PRELUDE + code + "}", Snippets.GPU);
        assertThat(error.getMessage() + " " + error.hint()).contains(advice);
        assertThat(((Span) error.place()).text()).isEqualTo(underlined);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "if t > 0 { barrier() }",
                "if t > 0 { sync() }",
                "if global_id.y > 0 { return }; barrier()",
                "if x[t] > 0 { block_sum(1) }",
                "let a = t > 0 and warp_shuffle(t, 0) > 0",
                "if t > 0 { warp_ballot(true) }",
                "if warp_ballot(n > 0) == 1 { barrier() }",
                "for i in 0..t { barrier() }",
                "for i in 0..n { barrier(); if i == t { break } }",
                "for i in 0..n { if i == t { continue }; barrier() }",
                "var i = 0; while i < n { barrier(); i += t }",
                "var i = 0; if t > 0 { i = 1 }; if i > 0 { barrier() }",
                "var i = t; if n > 0 { i = 1 }; if i > 0 { barrier() }",
                "var i = 0; while true { i = t; if n > 0 { break }; i = 0 }; if i > 0 { barrier() }",
                "var i = 0; var j = 0; for r in 0..n { if j > 0 { barrier() }; j = i; i = t }",
                "var a: i32[2]; a[t] = 1; if a[0] > 0 { barrier() }",
                "if atomic_add(m[0, 0], 1) > 0 { barrier() }",
                "if block_scan(1) > 2 { barrier() }"
            })
    void refusesABarrierThatOnlySomeThreadsReach(String code) {
        SourceError error = failure(PRELUDE + code + "}", Snippets.GPU);
        assertThat(error).hasMessageContaining("only some of a block's threads");
        assertThat(((Span) error.place()).text()).matches("(barrier|block_sum|warp_shuffle|warp_ballot)\\(.*");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "if n > 0 and block_id.x < block_size.y { barrier() }",
                "if block_id.x > 0 { return }; barrier()",
                "if t > 0 { x[t] = 1 }; sync(); if t > 0 { return }",
                "for i in 0..t { if x[i] > 0 { break } }; barrier()",
                "for i in 0..len(x) { barrier(); if i == t { continue }; x[i] = 0 }",
                "while x[block_id.x] > total { barrier() }",
                "while block_max(x[t]) > 0 { barrier() }",
                "var i = t; x[i] = 0; i = 0; while i < n { barrier(); i += 1 }; i = t",
                "if n > 0 { if t > 0 { return } } else { barrier() }",
                "positive(t); barrier()"
            })
    void acceptsABarrierThatAllThreadsReach(String code) {
        for (Target target : List.of(Snippets.GPU, Snippets.MODEST)) {
            assertThat(Snippets.compile(PRELUDE + code + "}", target, BufferType.Reach.NARROW)
                            .wholeBlocks())
                    .isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', textBlock = """
        kernel k(x: f64[]) { }                        → no f64
        kernel k(x: f32[]) { x[0] = f32(f64(x[0])) }  → no f64
        kernel k() { var a: f64x2[2] }                → no f64
        kernel k() { warp_shuffle(1, 0) }             → no warps
        kernel k() { warp_ballot(true) }              → no warps
        kernel k(x: i64[]) { atomic_add(x[0], 1) }    → no atomic operations on i64
        kernel k(x: f32[4]) { }                       → no fixed size
        kernel k(const x: f32[]) { }                  → cannot be const
        kernel k(x: real) { }                         → not a dtype
        kernel k(const n: i32) { n = 1 }              → cannot assign
        """)
    void refusesWhatADeviceOrASignatureCannotHave(String script, String message) {
        assertThat(failure(script, Snippets.MODEST)).hasMessageContaining(message);
    }

    @Test
    void pointsFromALongAxisToSize() {
        BufferType.Reach reach = BufferType.Reach.LONG_AXIS;
        SourceError error = catchThrowableOfType(
                SourceError.class, () -> Snippets.compile("kernel k(b: u8[]) { len(b) }", Snippets.GPU, reach));
        assertThat(error.hint()).contains("b.size");
        Kernel kernel = Snippets.compile("kernel k(b: u8[]) { b[b.size - 1] = 1 }", Snippets.GPU, reach)
                .kernel();
        assertThat(kernel.mayFault()).isTrue();
    }

    @Test
    void refusesInliningThatExplodes() {
        StringBuilder script = new StringBuilder("fn g0(v) => v + 1\n");
        for (int i = 1; i <= 60; i++) {
            script.append("fn g%d(v) => g%d(g%2$d(v))\n".formatted(i, i - 1));
        }
        assertThat(failure(script + "kernel k(x: f32[]) { x[0] = g60(x[0]) }", Snippets.GPU))
                .hasMessageContaining("too large");
    }

    @Test
    void refusesRecursionWithoutAName() {
        assertThat(failure("kernel k() { let f = fn(g) => g(g); f(f) }", Snippets.GPU)
                        .hint())
                .contains("recursion");
    }

    @Test
    void compilesWhatIsDeepWithinTheLimits() {
        String sum = "kernel k(x: f32[], a: f32) { x[0] = a" + " + a".repeat(950) + " }";
        assertThat(Snippets.compile(sum).kernel().body()).hasSizeGreaterThan(10);
        assertThat(Tidy.depth(Snippets.compile(nestedBranches(190)).kernel().body()))
                .isEqualTo(191);
        assertThat(failure(nestedBranches(210), Snippets.GPU)).hasMessageContaining("too deeply");
        assertThat(failure(nestedBranches(320), Snippets.GPU)).hasMessageContaining("too deeply");
    }

    @ParameterizedTest
    @CsvSource({"-,'',900", "a**,'',900", "abs(,),450", "x[,],450", "if a > 0 {,} else { 1 },300"})
    void refusesWhatIsTooDeepBeforeTheStackRunsOut(String before, String after, int depth) {
        String value = before.repeat(depth) + "a" + after.repeat(depth);
        assertThat(failure("kernel k(x: i32[], a: i32) { x[0] = " + value + " }", Snippets.GPU))
                .hasMessageContaining("kernel is nested too deeply");
    }

    private static String nestedBranches(int depth) {
        return "kernel k(x: f32[], a: f32) { " + "if a > 0 { ".repeat(depth) + "x[0] = a" + " }".repeat(depth + 1);
    }

    private static SourceError failure(String script, Target target) {
        SourceError error = catchThrowableOfType(
                SourceError.class, () -> Snippets.compile(script, target, BufferType.Reach.NARROW));
        assertThat(error).isNotNull();
        assertThat(error.kind()).isEqualTo(ErrorKind.COMPILE);
        return error;
    }
}
