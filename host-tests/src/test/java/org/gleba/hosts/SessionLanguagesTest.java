package org.gleba.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.gleba.repl.session.Completion;
import org.gleba.repl.session.Failure;
import org.gleba.repl.session.Language;
import org.gleba.repl.session.Outcome;
import org.gleba.repl.session.Session;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** One session for all of it, as Python takes seconds to start. */
class SessionLanguagesTest {
    private final Session session = new Session(Engines::context);

    @AfterEach
    void close() {
        session.close();
    }

    private String run(Language language, String code) {
        Outcome outcome = session.evaluate(language, "<test>", code);
        if (outcome.failure() != null) {
            return outcome.failure().report();
        }
        return outcome.value() == null ? "" : session.describe(outcome.value());
    }

    private List<String> completions(Language language, String code) {
        return session.complete(language, code, code.length()).items().stream()
                .map(Completion::text)
                .toList();
    }

    @Test
    void threeLanguagesShareTheirValues() {
        run(Language.GLEBA, "let b = zeros(2, i32); var n = 1; kernel put(b) { b[0] = gain }");
        assertThat(run(Language.PYTHON, "import random\ngain = n + 4\n'set'")).isEqualTo("'set'");
        assertThat(run(Language.GLEBA, "put(b, threads: 1); n += 1; [b[0], _, type(random)]"))
                .isEqualTo("[5, \"set\", \"function\"]");
        assertThat(run(Language.JS, "const gain = n * 10; ({gain, first: b.get(0)})"))
                .isEqualTo("{gain: 20, first: 5}");
        assertThat(run(Language.JS, "const gain = 30")).isEmpty();
        assertThat(run(Language.PYTHON, "put(b, threads=1)\nb[0] + gain")).isEqualTo("60");

        assertThat(run(Language.PYTHON, "kept = 3\n1 / 0"))
                .contains("1 / 0", "ZeroDivisionError")
                .doesNotContain("<gleba");
        assertThat(run(Language.JS, "kept.a.b")).startsWith("<test>:1:1: error: TypeError");
        assertThat(run(Language.GLEBA, "kept")).isEqualTo("3");
        assertThat(session.evaluate(Language.PYTHON, "<test>", "raise SystemExit(3)")
                        .failure())
                .extracting(Failure::exitStatus)
                .isEqualTo(3);

        run(
                Language.PYTHON,
                "class Trap:\n    @property\n    def sprung(self):\n        global kept\n        kept = 0\ntrap = Trap()");
        run(Language.JS, "var snare = {get sprung() { kept = 0 }}");
        assertThat(completions(Language.PYTHON, "trap.spr")).containsExactly("sprung");
        assertThat(completions(Language.JS, "snare.spr")).containsExactly("sprung");
        for (Language language : Language.values()) {
            assertThat(completions(language, "trap.sprung.")).isEmpty();
            assertThat(completions(language, "snare.sprung.")).isEmpty();
            assertThat(completions(language, "b.dty")).containsExactly("dtype");
            assertThat(run(language, "kept")).isEqualTo("3");
        }
        assertThat(completions(Language.PYTHON, "put(b, thr")).containsExactly("threads=");
    }
}
