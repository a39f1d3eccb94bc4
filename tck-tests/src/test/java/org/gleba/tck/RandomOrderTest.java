package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The suite's random programs, on a driver that takes every freedom that the runtime leaves it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RandomOrderTest {
    private static final int SEEDS = Machine.runsAll() ? 2000 : 40;
    private static final int SEEDS_WITH_A_DROPPED_WAIT = 2;
    private static final int MOST_DROPPED = 30;

    private final ReorderingDriver driver = new ReorderingDriver();
    private final Schedule schedule = driver.schedule();
    private Context context;

    @BeforeAll
    void load() throws Exception {
        context = driver.open();
        context.eval(Source.newBuilder(
                        "gleba",
                        Project.SUITE.resolve("measuring/random_order.gleba").toFile())
                .build());
    }

    @AfterAll
    void close() {
        context.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"streams", "concurrent", "graphs", "everything"})
    void noOrderThatTheDriverMayChooseChangesTheBytes(String kind) {
        Value check = context.eval("gleba", "fn(kind, seed) => check(kind, [seed])");
        for (int seed = 0; seed < SEEDS; seed++) {
            schedule.shuffle(seed);
            driver.offerGraphs(seed % 3 > 0);
            check.executeVoid(kind, seed);
        }
    }

    /** Not every wait shows: another may imply it, and later work may overwrite what went wrong. */
    @ParameterizedTest
    @ValueSource(strings = {"streams", "concurrent", "graphs", "everything"})
    void takingOutOneWaitChangesThem(String kind) {
        Value prepare = context.eval("gleba", """
                fn(kind, seed) {
                  let made = program(kind, seed)
                  let want = outcome(made, true)
                  return fn() => outcome(made, false) == want
                }
                """);
        driver.offerGraphs(true);
        int waits = 0;
        List<String> noticed = new ArrayList<>();
        for (int seed = 0; seed < SEEDS_WITH_A_DROPPED_WAIT; seed++) {
            schedule.holdBack();
            Value agrees = prepare.execute(kind, seed);
            schedule.holdBack();
            assertThat(agrees.execute().asBoolean())
                    .as("seed %d with every wait", seed)
                    .isTrue();
            int count = Math.min(schedule.waits(), MOST_DROPPED);
            for (int wait = 0; wait < count; wait++) {
                schedule.drop(wait);
                if (!agrees.execute().asBoolean()) {
                    noticed.add(seed + ":" + wait);
                }
            }
            waits += count;
        }
        assertThat(noticed).as("the waits that showed, of %d", waits).hasSizeGreaterThan(waits / 4);
    }
}
