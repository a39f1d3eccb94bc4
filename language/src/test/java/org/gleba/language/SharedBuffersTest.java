package org.gleba.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A buffer that a host or another thread has is never released under it. */
class SharedBuffersTest {
    private final Context context = Context.newBuilder("gleba")
            .option("gleba.Device", "cpu")
            .option("engine.WarnInterpreterOnly", "false")
            .build();

    @AfterEach
    void close() {
        context.close();
    }

    private Value eval(String source) {
        return context.eval("gleba", source);
    }

    @Test
    void aHostKeepsWhatItHasSeen() {
        Value bindings = context.getBindings("gleba");
        List<Value> seen = new ArrayList<>();
        bindings.putMember("keep", (ProxyExecutable) arguments -> seen.add(arguments[0]));
        eval("var a = full(4, 7); var b = full(4, 7); keep(a * 1)");
        seen.add(eval("a"));
        seen.add(bindings.getMember("b"));
        seen.add(eval("abs").execute(seen.getFirst()));
        seen.add(eval("full").execute(4, 7));
        bindings.putMember("c", seen.getLast());
        seen.add(eval("full").execute(4, 7));
        eval("a = nil; b = nil; let c = nil");

        Value first = eval("fn(v) => v[0]");
        for (int round = 0; round < 3; round++) {
            assertThat(seen)
                    .allSatisfy(
                            buffer -> assertThat(first.execute(buffer).asInt()).isEqualTo(7));
        }
    }

    @Test
    void threadsMayReadAndAssignOneVariable() {
        Value work = eval("""
            var x = full(4, 7)
            fn work() {
              var total = 0
              for i in 0..2000 {
                x = full(4, 7)
                total += (x + x)[0]
              }
              return total
            }
            work
            """);
        CompletableFuture<Integer> other =
                CompletableFuture.supplyAsync(() -> work.execute().asInt());
        assertThat(work.execute().asInt()).isEqualTo(28_000);
        assertThat(other.join()).isEqualTo(28_000);
    }
}
