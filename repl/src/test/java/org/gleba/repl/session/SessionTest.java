package org.gleba.repl.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionTest {
    private final Session session = new Session(() -> Context.newBuilder()
            .allowAllAccess(true)
            .option("engine.WarnInterpreterOnly", "false")
            .option("gleba.Device", "cpu"));

    @AfterEach
    void close() {
        session.close();
    }

    private Outcome evaluate(String code) {
        return session.evaluate(Language.GLEBA, "<test>", code);
    }

    private String run(String code) {
        Outcome outcome = evaluate(code);
        assertThat(outcome.failure()).isNull();
        return outcome.value() == null ? "" : session.describe(outcome.value());
    }

    /** The cursor is at the bar, or else at the end. */
    private List<String> completions(String marked) {
        int cursor = marked.contains("|") ? marked.indexOf('|') : marked.length();
        return session.complete(Language.GLEBA, marked.replace("|", ""), cursor).items().stream()
                .map(Completion::text)
                .toList();
    }

    @Test
    void aLaunchUsesTheLatestDefinitions() {
        run("let gain = 2\nfn f(x) => x * gain\nkernel k(b) { b[0] = f(b[0]) }\nlet b = full(1, 1, i32)");
        String launch = "k(b, threads: 1); b[0]";
        assertThat(run(launch)).isEqualTo("2");
        run("let gain = 10");
        assertThat(run(launch)).isEqualTo("20");
        run("fn f(x) => x + gain");
        assertThat(run(launch)).isEqualTo("30");
        run("kernel k(b) { b[0] = -f(b[0]) }");
        assertThat(run(launch)).isEqualTo("-40");
    }

    @Test
    void failuresLoseNothingAndAResetLosesAll() {
        run("let kept = 5; kept + 1");
        assertThat(evaluate("let kept = nope").failure())
                .extracting(Failure::kind)
                .isEqualTo("name");
        assertThat(session.evaluate(Language.JS, "<test>", "1").failure())
                .extracting(Failure::message)
                .asString()
                .contains("no GraalJS");
        assertThatThrownBy(() -> session.call(_ -> {
                    throw new StackOverflowError();
                }))
                .hasMessageContaining("the stack is exhausted");
        run("nil");
        assertThat(run("[kept, _]")).isEqualTo("[5, 6]");
        session.reset();
        assertThat(evaluate("kept").failure()).isNotNull();
    }

    @Test
    void anInterruptionStopsOnlyWhatIsRunning() {
        CompletableFuture<Boolean> started = new CompletableFuture<>();
        session.define("started", started);
        for (int round = 0; round < 3; round++) {
            session.interrupt();
            assertThat(run("1 + 1")).isEqualTo("2");
        }
        CompletableFuture<Void> stopper = started.thenRun(session::interrupt);
        Outcome outcome = evaluate("var turns = 7; started.complete(true); while true { try { turns = 7 } catch {} }");
        stopper.join();
        assertThat(outcome.failure()).extracting(Failure::interrupted).isEqualTo(true);
        assertThat(run("turns")).isEqualTo("7");
    }

    @Test
    void completesNamesMembersAndArguments(@TempDir Path folder) throws IOException {
        run("var calls = 0\nfn made(first, second) { calls += 1; {inner: 1} }\nkernel blur(b) {}\nlet d = device()");
        run("let table = {alpha: {beta: zeros(2)}, \"two words\": 2}\nlet gone = zeros(1); gone.close()");
        assertThat(completions("1 + zer")).contains("zeros");
        assertThat(completions("whi")).containsExactly("while");
        assertThat(completions("fn g(velocity) => velo")).containsExactly("velocity");
        assertThat(completions("\"${tab|}\"")).containsExactly("table");
        assertThat(completions("0..tab")).containsExactly("table");
        assertThat(completions("table.alpha.beta.sha")).contains("shape");
        assertThat(completions("table[\"tw")).containsExactly("two words");
        assertThat(completions("table[\"alpha\"].b")).containsExactly("beta");
        assertThat(completions("blur.module.bl")).containsExactly("blur");
        assertThat(completions("d.attributes.")).isNotEmpty();
        assertThat(completions("device().attr")).containsExactly("attributes");
        assertThat(completions("made(first: [1, 2], ")).containsExactly("second:");
        assertThat(completions("blur(x, threads: 1, "))
                .contains("block:", "stream:")
                .doesNotContain("threads:");
        assertThat(completions("made().")).isEmpty();
        assertThat(completions("gone.shape.")).isEmpty();
        assertThat(completions("# zer")).isEmpty();
        assertThat(run("calls")).isEqualTo("0");
        Files.createDirectory(folder.resolve("photos"));
        Files.createFile(folder.resolve("photo 1.png"));
        assertThat(completions("load(\"" + folder + "/ph|\")"))
                .containsExactly(folder + "/photo 1.png", folder + "/photos/");
    }

    @Test
    void inspectsTheNameOrElseTheCall() {
        run("fn mixed(a, b = 2) => a");
        assertThat(session.inspect(Language.GLEBA, "mixed(zeros)", 8))
                .extracting(Inspection::signature)
                .asString()
                .startsWith("zeros(shape");
        assertThat(session.inspect(Language.GLEBA, "mixed(zeros(1), [3, ", 20))
                .extracting(Inspection::signature)
                .isEqualTo("mixed(a, b = 2)");
        assertThat(session.inspect(Language.GLEBA, "mixed(1) + ", 11)).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GLEBA  | let x = 1              | COMPLETE   | 0
            GLEBA  | fn f() {;if x { # }    | INCOMPLETE | 8
            GLEBA  | 1 +                    | INCOMPLETE | 0
            GLEBA  | let = 1                | INVALID    | 0
            PYTHON | def f():               | INCOMPLETE | 4
            PYTHON | def f():;    return 1  | INCOMPLETE | 0
            PYTHON | def f():;    return 1; | COMPLETE   | 0
            PYTHON | x = [1,;  2]           | COMPLETE   | 2
            JS     | f(() => {              | INCOMPLETE | 4
            JS     | /[(]/.test(`${a}(`)    | COMPLETE   | 0
            """)
    void knowsUnfinishedInput(Language language, String lines, Completeness expected, int indent) {
        String code = lines.replace(';', '\n');
        assertThat(session.completeness(language, code)).isEqualTo(expected);
        assertThat(session.indentation(language, code)).hasSize(indent);
    }
}
