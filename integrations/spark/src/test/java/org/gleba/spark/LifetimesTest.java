package org.gleba.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gleba.spark.LocalSpark.SPARK;
import static org.gleba.spark.LocalSpark.await;
import static org.gleba.spark.LocalSpark.failure;
import static org.gleba.spark.LocalSpark.function;
import static org.gleba.spark.LocalSpark.ids;
import static org.gleba.spark.LocalSpark.rows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an executor keeps between tasks, and what it frees. */
@Timeout(120)
class LifetimesTest {
    private static final SharedEngine ENGINE = SharedEngine.get();

    /** The interpreter that was given back last. */
    private static Interpreter latest() {
        assertThat(ENGINE.lentCount()).isZero();
        return ENGINE.idleInterpreters().getLast();
    }

    private static long memory(String which) {
        return latest().eval("context().memory." + which).asLong();
    }

    private static void assertClosed(Interpreter interpreter) {
        assertThatThrownBy(() -> interpreter.eval("1")).hasMessageMatching("(?is).*(closed|cancelled).*");
    }

    @Test
    void compilesDoNotGrowWithTasksOrArguments() {
        GlebaFunction counting = function("""
                var batches = 0
                fn f(b, by) {
                  batches += 1
                  return [b.id * by, buffer([batches]), buffer([context().stats.compiles])]
                }
                """);
        List<Row> rows = new ArrayList<>();
        for (int by = 2; by < 5; by++) {
            rows.addAll(counting.withArgument("by", by)
                    .apply(ids(10, 10), "y long, batches int, compiles int")
                    .collectAsList());
        }
        assertThat(rows).hasSize(30).allMatch(row -> row.getInt(2) == 1);
        assertThat(rows).filteredOn(row -> row.getInt(1) == 1).as("contexts").hasSizeBetween(1, 2);
    }

    @Test
    void manyScriptsEvictTheOldest() {
        rows(function("fn f(b) => b # first").apply(ids(1, 1), "id long"));
        Interpreter first = latest();
        for (int i = 0; i < 16; i++) {
            rows(function("fn f(b) => b # " + i).apply(ids(1, 1), "id long"));
        }
        assertThat(ENGINE.idleInterpreters()).hasSize(16);
        assertClosed(first);
    }

    @Test
    void memoryFollowsTheBatchAndGoesWithTheTask() {
        GlebaFunction measuring = function("""
                fn f(b) {
                  let fresh = b.id * 2
                  return [fresh[:1], buffer([context().memory.used], dtype: i64)]
                }
                """);
        List<Row> rows = measuring
                .withBatchRows(1000)
                .apply(ids(50_000, 1), "y long, used long")
                .collectAsList();
        assertThat(rows).hasSize(50).allMatch(row -> row.getLong(1) == 2 * 8000);
        assertThat(memory("reserved")).isZero();
    }

    @Test
    void whatOnlyTheCollectorFindsIsBoundedAndFreedToo() {
        GlebaFunction littering = function("""
                fn f(b) {
                  let litter = [empty(24 << 20, dtype: u8)]
                  return [buffer([context().memory.used >> 20])]
                }
                """);
        assertThat(littering.withBatchRows(1).apply(ids(8, 1), "used int").collectAsList())
                .hasSize(8)
                .allMatch(row -> row.getInt(0) <= 64 + 24);
        assertThat(memory("reserved")).isZero();
    }

    @Test
    void topLevelBuffersStayThoughTheyAreReturned() {
        GlebaFunction constant = function("let table = buffer([4, 5])\nfn f(b) => [table]");
        assertThat(rows(constant.withBatchRows(1).apply(ids(2, 1), "n int"))).containsExactly("4", "5", "4", "5");
        assertThat(memory("used")).isEqualTo(8);
    }

    @Test
    void aBatchThatWasKeptIsClosed() {
        GlebaFunction keeping =
                function("var first = nil\nfn f(b) { if first == nil { first = b.id }; return [first] }");
        assertThat(failure(keeping.withBatchRows(1).apply(ids(2, 1), "id long")).kind())
                .isEqualTo("closed");
    }

    @Test
    void aTaskThatStopsEarlyFreesItsMemory() {
        GlebaFunction same = function("fn f(b) => b # limited").withBatchRows(100);
        assertThat(rows(same.apply(ids(Long.MAX_VALUE, 1), "id long").limit(2))).containsExactly("0", "1");
        assertThat(latest().eval("context().stats.allocations").asLong()).isOne();
        assertThat(memory("reserved")).isZero();
    }

    @Test
    void aTaskOfManyPartitionsHoldsOneInterpreter() {
        GlebaFunction counting = function("var n = 0\nfn f(b) { n += 1; return [buffer([n])] }");
        assertThat(rows(counting.apply(ids(3, 3), "n int").coalesce(1))).containsExactly("1", "2", "3");
    }

    @Test
    void aTaskThatFailsClosesItsContext() {
        GlebaFunction failing = function("fn f(b) { assert(len(b.id) == 1); return b }");
        rows(failing.apply(ids(1, 1), "id long"));
        Interpreter used = latest();
        assertThat(failure(failing.apply(ids(2, 1), "id long")).kind()).isEqualTo("assert");
        assertClosed(used);
        assertThat(rows(failing.apply(ids(1, 1), "id long"))).containsExactly("0");
    }

    @Test
    void aTaskThatFailsElsewhereFreesItsMemory() {
        Dataset<Row> result = function("fn f(b) => b # divided").apply(ids(2, 1), "id long");
        assertThatThrownBy(result.selectExpr("1 div id")::collectAsList).hasMessageContaining("DIVIDE_BY_ZERO");
        assertThat(latest().eval("context().stats.allocations").asLong()).isOne();
        assertThat(memory("reserved")).isZero();
    }

    /** A second task of the same script is in the middle of its function meanwhile. */
    @ParameterizedTest
    @CsvSource({"while true { }, false", "while true { }, true", "spin_on_cpu(), false"})
    void cancellingStopsOneTaskAndNoOther(String endless, boolean interrupt, @TempDir Path folder) throws Exception {
        GlebaFunction waiting = function("""
                        kernel spin(x: i32[]) { while x[0] == 0 { x[1] += 1 } }
                        fn spin_on_cpu() { with device("cpu") { spin(zeros(2, dtype: i32), threads: 1) } }
                        fn exists(path) { try { load(path); return true } catch e { return false } }
                        fn f(b, folder, role) {
                          save("${folder}/${role}.npy", b.id)
                          if role == "endless" { %s }
                          while role == "bystander" and not exists("${folder}/last.npy") { }
                          return b
                        }
                        # %b
                        """.formatted(endless, interrupt)).withArgument("folder", folder.toString());
        Function<String, List<String>> job = role -> {
            SPARK.sparkContext().setJobGroup(role, "", interrupt);
            return rows(waiting.withArgument("role", role).apply(ids(1, 1), "id long"));
        };
        inThread(job, "first").get();
        Interpreter doomed = latest();

        CompletableFuture<List<String>> cancelled = inThread(job, "endless");
        await(() -> Files.exists(folder.resolve("endless.npy")));
        CompletableFuture<List<String>> bystander = inThread(job, "bystander");
        await(() -> Files.exists(folder.resolve("bystander.npy")));
        SPARK.sparkContext().cancelJobGroup("endless");

        assertThatThrownBy(cancelled::get).hasMessageContaining("cancelled");
        // It needs the slot of the endless one.
        assertThat(inThread(job, "last").get()).containsExactly("0");
        assertThat(bystander.get()).containsExactly("0");
        assertClosed(doomed);
        assertThat(memory("reserved")).isZero();
    }

    private static CompletableFuture<List<String>> inThread(Function<String, List<String>> job, String role) {
        return CompletableFuture.supplyAsync(() -> job.apply(role), work -> new Thread(work).start());
    }
}
