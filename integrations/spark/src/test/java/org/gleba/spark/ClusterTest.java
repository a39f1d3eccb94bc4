package org.gleba.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.gleba.embed.Gleba;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Two executor processes, each with a device from the worker's discovery script. A CUDA GPU is used if there is one. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the discovery script needs a POSIX shell")
class ClusterTest {
    @Test
    @Timeout(300)
    void aJobSurvivesTheLossOfAnExecutor(@TempDir Path home) throws Exception {
        boolean cuda;
        try (Gleba gleba = Gleba.open()) {
            cuda = gleba.eval("device().kind == \"cuda\"").asBoolean();
        }
        Path victim = home.resolve("victim");
        try (Cluster cluster = new Cluster(home, cuda ? List.of("0", "cuda:0") : List.of("cpu", "cpu:0"))) {
            Process driver = cluster.submit(victim.toString(), cuda ? "cuda" : "cpu");
            while (driver.isAlive() && !Files.exists(victim)) {
                Thread.sleep(50);
            }
            boolean killed = Files.exists(victim)
                    && cluster.executor(Long.parseLong(Files.readString(victim)))
                            .destroyForcibly();
            assertThat(cluster.outputOf(driver))
                    .isEqualTo("2 executors\n80000 rows, equal to Spark SQL's: true\n"
                            + "sessions share an executor's engine: true\nindex error on line 2\n"
                            + (cuda ? "retried after a fault: [[true], [true]]\n" : ""));
            assertThat(killed).isTrue();
        }
    }
}
