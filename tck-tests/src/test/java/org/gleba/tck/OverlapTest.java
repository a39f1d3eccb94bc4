package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.gleba.tck.Schedule.Work;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What {@code concurrent()} leaves a driver free to run side by side. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OverlapTest {
    private final ReorderingDriver driver = new ReorderingDriver();
    private final Schedule schedule = driver.schedule();
    private Context context;

    @BeforeAll
    void open() throws Exception {
        context = driver.open();
        context.eval("gleba", """
                kernel step(from: f32[], into: f32[]) { into[0] = from[0] + 1 }
                kernel other(from: f32[], into: f32[]) { into[0] = from[0] + 2 }
                fn go(from, into) { step(from, into, threads: 1) }
                let [a, b, c, d] = [zeros(8), zeros(8), zeros(8), zeros(8)]
                let m = zeros([64, 8])
                let pinned = zeros([2, 32768], memory: "pinned")
                let large = zeros([2, 32768])
                go(a, b)
                """);
    }

    @AfterAll
    void close() {
        context.close();
    }

    /** The work of those names, on a device that finishes nothing until it must. */
    private List<Work> queued(String body, String... names) {
        context.eval("gleba", "context().sync()");
        schedule.holdBack();
        context.eval("gleba", "with concurrent() { " + body + " }");
        return schedule.log().stream()
                .filter(work -> List.of(names).contains(work.name()))
                .toList();
    }

    private static void assertIndependent(List<Work> all) {
        assertThat(all).hasSizeGreaterThan(1);
        for (int later = 1; later < all.size(); later++) {
            assertThat(all.subList(0, later)).as("before %d", later).noneMatch(all.get(later)::follows);
        }
    }

    @Test
    void aChainStaysOnOneStream() {
        List<Work> steps = queued("for i in 0..20 { go(a, b); go(b, a) }", "step");
        assertThat(steps)
                .hasSize(40)
                .allMatch(step -> step.line() == steps.getFirst().line());
        assertThat(schedule.waits()).isZero();
    }

    @Test
    void readersOfOneBufferThatWriteRowsRunTogether() {
        assertIndependent(queued("for i in 0..16 { go(a, m[i]) }", "step"));
    }

    @Test
    void aBranchWaitsForItsProducerAlone() {
        List<Work> steps = queued("go(a, b); go(b, c); go(b, d)", "step");
        assertThat(steps.subList(1, 3)).allMatch(step -> step.follows(steps.getFirst()));
        assertIndependent(steps.subList(1, 3));
    }

    @Test
    void soDoesOneAfterALongLoop() {
        assertIndependent(
                queued("for i in 0..50 { go(b, b) }; other(b, c, threads: 1); other(b, d, threads: 1)", "other"));
    }

    @Test
    void temporariesAndScratchMemoryTieNoChainsTogether() {
        assertIndependent(
                queued("for i in 0..4 { go(((large[0] + i) * 2).copy().sum(axis: 0).reshape([1]), m[i]) }", "step"));
        List<Work> steps = schedule.log().stream()
                .filter(work -> work.name().endsWith("sum"))
                .toList();
        assertIndependent(steps);
    }

    @Test
    void uploadsKeepTheirOrderAndOverlapKernels() {
        List<Work> work = queued("for i in 0..2 { large[i] = pinned[i]; go(large[i], m[i]) }", "copy", "step");
        assertThat(work.get(2).follows(work.get(0))).isTrue();
        assertIndependent(work.subList(1, 3));
    }

    @Test
    void twoSidesThatExchangeDataKeepTheirStreams() {
        List<Work> work = queued(
                "for i in 0..4 { m[0].fill(0); go(b, c); m[1].fill(0); go(a, d); m[0] += c; m[1] += d;"
                        + " a[:] = c + m[0]; b[:] = d + m[1] }",
                "step");
        for (int i = 4; i < work.size(); i++) {
            assertThat(work.get(i).line()).isSameAs(work.get(i - 2).line());
            assertThat(work.get(i).line()).isNotSameAs(work.get(i - 1).line());
        }
    }

    @Test
    void onlyWorkThatTheDeviceKeepsUpWithIsNotSpread() {
        context.eval("gleba", "context().sync()");
        schedule.keepUp();
        context.eval("gleba", "with concurrent() { large[0] = pinned[0]; for i in 0..192 { go(a, m[i % 20]) } }");
        assertThat(schedule.recorded()).isLessThan(100);
        List<Work> held = queued("for i in 0..192 { go(a, m[i % 8]) }", "step");
        assertIndependent(held.subList(184, 192));
    }

    @Test
    void aHostReadWaitsOnlyForItsWriter() {
        List<Work> work = queued("go(a, b); go(b, c); b.to_list()", "step", "download");
        assertThat(work.get(2).follows(work.get(0))).isTrue();
        assertIndependent(work.subList(1, 3));
    }

    @Test
    void theOuterStreamFollowsTheBlockWithoutTheHostsWaiting() {
        queued("go(a, b); go(a, c)");
        assertThat(context.eval("gleba", "go(d, d); context().stream.done").asBoolean())
                .isFalse();
        List<Work> steps = schedule.log();
        assertThat(steps.subList(0, 2)).allMatch(steps.getLast()::follows);
    }
}
