package org.gleba.examples;

import static org.assertj.core.api.Assertions.assertThat;

import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.Test;

/** Checks what benchmarks compute, without timing it. */
class BenchmarksTest {
    @Test
    void theConcurrentWorkloadsGiveWhatTheHostComputes() {
        Transcript run = Transcript.of("test", "--device", "cpu", "../benchmarks/concurrent/workloads.gleba");
        assertThat(run.err()).isEmpty();
        assertThat(run.out()).contains("1 passed, 0 failed, 0 skipped");
    }
}
