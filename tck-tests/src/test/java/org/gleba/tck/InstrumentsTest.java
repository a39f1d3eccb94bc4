package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.gleba.repl.cli.Terminal;
import org.gleba.repl.cli.TestFile;
import org.gleba.repl.cli.TestFile.Case;
import org.gleba.repl.cli.TestFile.Outcome;
import org.gleba.repl.cli.TestFile.Verdict;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.ResourceLimits;
import org.graalvm.polyglot.management.ExecutionListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What instruments see, and that a script cannot tell them from none. */
class InstrumentsTest {
    private static Context.Builder onCpu() {
        return Context.newBuilder().allowAllAccess(true).option("gleba.Device", "cpu");
    }

    /** These files assert the counts of launches and of live bytes. */
    @ParameterizedTest
    @ValueSource(strings = {"arrays/fusion.gleba", "arrays/release.gleba"})
    void fusionAndReleaseAreUnchanged(String file) {
        Terminal terminal = new Terminal(InputStream.nullInputStream(), false, System.out, System.err, Map.of());
        AtomicLong values = new AtomicLong();
        try (Engine engine = Engine.create();
                TestFile tests = new TestFile(terminal, onCpu().engine(engine))) {
            ExecutionListener.newBuilder()
                    .roots(true)
                    .statements(true)
                    .expressions(true)
                    .collectReturnValue(true)
                    .onReturn(event -> values.addAndGet(event.getReturnValue() == null ? 0 : 1))
                    .attach(engine);
            for (Case test : tests.load(Project.SUITE.resolve(file))) {
                Outcome outcome = test.body().get();
                assertThat(outcome.verdict())
                        .as("%s: %s", test.name(), outcome.detail())
                        .isNotEqualTo(Verdict.FAILED);
            }
        }
        assertThat(values).hasPositiveValue();
    }

    @Test
    void workThatHasYetToRunHasNoValue() {
        try (Context context = onCpu().build()) {
            context.eval("gleba", "let a = buffer([1, 2], i32)");
            List<String> seen = new ArrayList<>();
            ExecutionListener.newBuilder()
                    .expressions(true)
                    .collectReturnValue(true)
                    .sourceFilter(source -> !source.isInternal())
                    .onReturn(event ->
                            seen.add(event.getLocation().getCharacters() + ": " + (event.getReturnValue() != null)))
                    .attach(context.getEngine());
            context.eval("gleba", "let b = -a * 2\nabs(a).sum()");
            assertThat(seen)
                    .containsSubsequence(
                            "a: true",
                            "-a: false",
                            "-a * 2: true",
                            "abs(a): false",
                            "abs(a).sum: false",
                            "abs(a).sum(): true");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "while true {}",
                "for _ in 0..1 << 60 {}",
                "for i in 0..1 << 60 { while false {} }",
                "fn f(n) => n == 0 or (f(n - 1) and f(n - 1))\nf(60)"
            })
    void everyLoopHasAStatementToCount(String loop) {
        ResourceLimits limits =
                ResourceLimits.newBuilder().statementLimit(1000, null).build();
        Context context = Context.newBuilder().resourceLimits(limits).build();
        assertThatThrownBy(() -> context.eval("gleba", loop))
                .isInstanceOfSatisfying(
                        PolyglotException.class,
                        e -> assertThat(e.isResourceExhausted()).isTrue());
        context.close(true);
    }
}
