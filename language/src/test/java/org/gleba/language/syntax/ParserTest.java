package org.gleba.language.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import org.gleba.interop.error.ErrorKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the tables, a pilcrow stands for a line end. */
class ParserTest {
    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '§', textBlock = """
        a or b and not c == d            → (or a (and b (not (== c d))))
        a < b .. c | d ^ e & f << g + h * i → (< a (.. b (| c (^ d (& e (<< f (+ g (* h i))))))))
        a - b - c // d % e @ f           → (- (- a b) (@ (% (// c d) e) f))
        -a ** -b ** c * ~+d              → (* (- (** a (- (** b c)))) (~ (+ d)))
        a not in b and (a < b) == c      → (and (not in a b) (== (< a b) c))
        a - -b; a--b                     → (- a (- b)); (- a (- b))
        0..n; 1.5..2; 1.abs(); .5        → (.. 0 n); (.. 1.5 2); (call (. 1 abs) []); 0.5
        [0xFf, 0b1_01, 0o17, 1_000, 00,] → [255, 5, 15, 1000, 0]
        [1e3, 2.5E-1, 18446744073709551616, nil, true] → [1000.0, 0.25, 18446744073709551616, nil, true]
        b[1:-1, ::2, :, 3, i:,]          → (index b [(: 1 (- 1) _), (: _ _ 2), (: _ _ _), 3, (: i _ _)])
        f(1, if: 2, by: 3,).in.let       → (. (. (call f [1, if:2, by:3]) in) let)
        {a: 1, "b c": 2, nil: 3, 4: 5, (k): 6,} → (map [<a>:1, <b c>:2, <nil>:3, 4:5, k:6])
        "a#${x:>8.2f}$ \\${}${b[1:]}"    → (text [<a#>, x:>8.2f, <$ ${}>, (index b [(: 1 _ _)])])
        "${f("${{a: "}"}.a}")}"          → (text [(call f [(text [(. (map [<a>:<}>]) a)])])])
        "\\x41\\u00e9\\U0001F600\\"\\\\" → <Aé😀"\\>
        a +¶ b¶ - c                      → (+ a b); (- c)
        a¶(b)¶[c]¶ # note¶¶ .d           → a; b; (. [c] d)
        f(a¶ + b¶ [c], {k:¶ 1¶ + 2})     → (call f [(+ a (index b [c])), (map [<k>:(+ 1 2)])])
        f(fn() { a¶ -b })                → (call f [(fn _ [] {a; (- b)})])
        if a { b }¶else if c { }¶else { ;d; } → (if a {b} {(if c {} {d})})
        for [k, [a, b]] in {a: 1} { continue } → (for [k, [a, b]] (map [<a>:1]) {continue})
        while m == {} { break }          → (while (== m (map [])) {break})
        try { throw a }¶catch e { }¶finally { } → (try {(throw a)} (catch e {}) {})
        fn f(a: f32, b = 2) => a         → (fn f [(a f32/0[] _), (b _ 2)] {(return a)})
        fn f() { return¶ 1 }             → (fn f [] {(return _); 1})
        fn(a) => {a: a}                  → (fn _ [(a _ _)] {(return (map [<a>:a]))})
        a.b //= 2; a[0] **= 1; a = b     → (= (. a b) FLOOR_DIVIDE 2); (= (index a [0]) POWER 1); (= a _ b)
        unchecked kernel k(const B: i32, const, m: g.R[,]) { } → (unchecked k [(const B i32/0[] _), (const _ _), (m (. g R)/2[] _)] {})
        shared t: f32[T, T + 1]; var a: i8[4] → (SHARED t f32/2[T, (+ T 1)] _); (VAR a i8/1[4] _)
        struct R { a: f32¶ in: u8, c: S, } → (struct R [(a f32/0[]), (in u8/0[]), (c S/0[])])
        import "a.gleba" as as; use use = 1 → (import a.gleba as); (USE use _ 1)
        with a { }; with (a)[0].b { }; test "t" { } → (with a {}); (with (. (index a [0]) b) {}); (test t {})
        with(a); use[0] = kernel; test¶"t"; shared in struct → (call with [a]); (= (index use [0]) _ kernel); test; <t>; (in shared struct)
        let größe = 1                    → (LET größe _ 1)
        """)
    void groups(String script, String outline) {
        assertThat(Outline.of(script.replace('¶', '\n'))).isEqualTo(outline);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '§', textBlock = """
        a && b               → &&     → write 'and'
        if !a { }            → !      → write 'not'
        if a: b              → :      → a block goes in braces
        if a = 1 { }         → =      → compare with ==
        if a { } elif b { }  → elif   → write 'else if'
        def f(): 1           → f      → fn name(a, b)
        // it's a comment    → //     → a comment starts with #
        let a = 1 // the end → end    → a comment starts with #
        print "a"            → "a"    → needs parentheses
        a = b ? 1 : 2        → ?      → if c { a } else { b }
        i++                  → ++     → x += 1
        for (i = 0; ; ) { }  → (      → for i in 0..n
        fn f() -> f32 { }    → ->     → no declared type
        f(by = 2)            → =      → f(by: 2)
        (a, b)               → ,      → no tuples
        'a'                  → '      → double quotes
        a < b <= c           → <=     → cannot be chained
        a > 1 & a < 3        → <      → (a < b) & (b < c)
        print(f"{a}")        → "{a}"  → any string interpolates
        let f = lambda x: x  → x      → fn(x) => x * 2
        k<<<1, 3>>>(a)       → <      → grid: 4, block: 256
        a[..., 0]            → ..     → ':' for each axis
        0..9..2              → ..     → only two ends
        a = b = c            → =      → cannot be chained
        a == not b           → not    → in parentheses
        1. + 2               → 1.     → needs a digit after it
        1.5f                 → 1.5f   → no suffix
        0b12                 → 0b12   → not a valid number
        1__0                 → 1__0   → not a valid number
        007                  → 007    → cannot start with a zero
        "a¶"                 → "a     → not closed on its line
        "${a"                → "      → not closed on its line
        "${}"                → }"     → expected a value
        "${a b}"             → b      → expected '}'
        "\\q"                → \\q    → unknown escape
        "\\u12"              → \\u12  → 4 hexadecimal digits
        "\\UFFFFFFFF"        → \\UFFFFFFFF → not a Unicode character
        a € b                → €      → U+20AC
        f(a: 1, a: 2)        → a      → given twice
        f(a: 1, 2)           → 2      → cannot follow a named one
        f() = 1              → f()    → can be assigned to
        b[]                  → ]      → expected a value
        [1 2]                → 2      → expected ',' or ']'
        { a }                → }      → opens a map
        a }                  → }      → closes nothing
        let if = 1           → if     → is a keyword
        let a¶               → let a  → needs a value
        shared a: f32[1] = 0 → shared a: f32[1] → a type and no value
        fn f(a, a) { }       → a      → two parameters
        fn f(a = 1, b) { }   → b      → without a default
        fn f(const a) { }    → const  → only a kernel's
        kernel k(a = 1) { }  → =      → cannot have a default
        kernel k(float* a) { } → *    → a type follows its name
        struct S { a: u8, a: u8 } → a → two fields
        break                → break  → outside a loop
        while a { fn() { continue } } → continue → outside a loop
        return 1             → return → outside a function
        throw                → throw  → needs a value
        else { }             → else   → follows no 'if'
        finally { }          → finally → follows no 'try'
        try { }¶a            → a      → 'catch' or 'finally'
        import math          → math   → as name
        test "${a}" { }      → "${    → cannot interpolate
        """)
    void explains(String script, String underlined, String advice) {
        SourceError error = failure(script.replace('¶', '\n'));
        assertThat(error.kind()).isEqualTo(ErrorKind.SYNTAX);
        assertThat(error.getMessage() + " " + error.hint()).contains(advice);
        assertThat(((Span) error.place()).text()).isEqualTo(underlined);
        assertThat(error.incomplete()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"f(1,", "[1", "{a:", "if a {\n b", "a +", "a.", "let a =", "fn f()", "try { }", "\"\"\"a\n"})
    void knowsWhenMoreInputWouldHelp(String script) {
        assertThat(failure(script).incomplete()).isTrue();
    }

    @Test
    void takesFilesFromAnySystem() {
        String script = "\uFEFF#!/usr/bin/env gleba\r\na\r\n\"\"\"\\n ${b}\r\n\" \"\"\"\r\n";
        assertThat(Outline.of(script)).isEqualTo("a; <\\n ${b}\n\" >");
    }

    @Test
    void aSpanIncludesParenthesesAtItsEdges() {
        Stmt.Declare declare = (Stmt.Declare)
                Outline.parse(" let a = (b + c) * (d) # e").statements().getFirst();
        assertThat(declare.span().text()).isEqualTo("let a = (b + c) * (d)");
        assertThat(declare.value().span().text()).isEqualTo("(b + c) * (d)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', textBlock = """
        (        → )
        [        → ]
        f(       → )
        {a:      → }
        -        → ''
        a**      → ''
        ''       → +a
        ''       → .b
        ''       → ()
        if a {   → }
        while a { → }
        fn()=>   → ''
        'if a { } else if a { } else {' → }
        """)
    void nestsDeeplyButNotWithoutEnd(String before, String after) {
        assertThat(Outline.parse(before.repeat(150) + "a" + after.repeat(150)).statements())
                .hasSize(1);
        assertThat(failure(before.repeat(50_000) + "a" + after.repeat(50_000))).hasMessageContaining("too deeply");
    }

    @Test
    void chainsWithinChainsAddUp() {
        assertThat(failure("(".repeat(100) + "a" + ("+a".repeat(100) + ")").repeat(100)))
                .hasMessageContaining("too deeply");
        assertThat(failure("\"${".repeat(5000))).hasMessageContaining("too deeply");
        assertThat(failure("9".repeat(1_000_000))).hasMessageContaining("too long");
        assertThat(Outline.parse("a*a" + "+a*a".repeat(900)).statements()).hasSize(1);
    }

    private static SourceError failure(String script) {
        SourceError error = catchThrowableOfType(SourceError.class, () -> Outline.parse(script));
        assertThat(error).isNotNull();
        return error;
    }
}
