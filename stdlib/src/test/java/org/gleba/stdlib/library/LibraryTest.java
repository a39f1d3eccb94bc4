package org.gleba.stdlib.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Functions that are written in Gleba behave as built-ins do, even in a context with no permissions. */
class LibraryTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final Context context = Context.newBuilder("gleba")
            .option("engine.WarnInterpreterOnly", "false")
            .out(out)
            .build();

    @AfterEach
    void close() {
        context.close();
    }

    private String printed(String code) {
        context.eval(Source.newBuilder("gleba", code, "main.gleba").buildLiteral());
        return out.toString(StandardCharsets.UTF_8);
    }

    private String report(String code) {
        return assertThrows(PolyglotException.class, () -> printed(code))
                .getGuestObject()
                .getMember("report")
                .asString();
    }

    @Test
    void aScriptsNamesDoNotReachTheLibrary() {
        assertThat(printed("let [empty, len, lib, concat] = [1, 2, 3, 4]; print(gleba.concat([arange(2), arange(1)]))"))
                .isEqualTo("[0 1 0]\n");
    }

    @Test
    void theLibrarysNamesDoNotReachAScript() {
        for (String name : List.of("lib", "select", "gleba.select", "draw")) {
            assertThat(report("random(1); arange(1)[[0]]; " + name)).containsAnyOf("is not defined", "has no member");
        }
    }

    @Test
    void anErrorIsPlacedAtTheScriptsCall() {
        assertThat(report("fn f() => concat([])\nf()")).isEqualTo("""
                main.gleba:1:11: error: concat needs at least one buffer
                  fn f() => concat([])
                            ^^^^^^^^^^
                  at f (main.gleba:1:11)
                  at main.gleba:2:1""");
    }

    @Test
    void wrongArgumentsNameTheFunction() {
        assertThat(report("histogram(ones(1), bin: 2)")).contains("histogram has no parameter 'bin'", "'bins'");
        assertThat(report("histogram(1)")).contains("the argument 'x' of histogram must be a buffer, not an int");
    }

    @Test
    void helpShowsTheCommentAboveAFunction() {
        assertThat(printed("help(random)"))
                .startsWith("random(shape, seed = nil, dtype = f32)\n  Floats spread evenly")
                .endsWith("each call differs.\n");
    }

    @Test
    void aMethodLacksItsFirstParameterAndIsSuggested() {
        assertThat(printed("help(ones(1).cumsum)")).startsWith("cumsum(axis = ");
        assertThat(report("ones(1).cumsun()")).contains("did you mean 'cumsum'?");
    }
}
