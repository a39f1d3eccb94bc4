package org.gleba.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gleba.spark.LocalSpark.SPARK;
import static org.gleba.spark.LocalSpark.failure;
import static org.gleba.spark.LocalSpark.function;
import static org.gleba.spark.LocalSpark.ids;
import static org.gleba.spark.LocalSpark.rows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a function gets and gives. */
class BatchesTest {
    private static final GlebaFunction SAME = function("fn f(batch) => batch");

    @Test
    void aKernelGivesWhatSparkSqlDoes() {
        Dataset<Row> input = ids(10_000, 3).selectExpr("id", "cast(id % 97 as double) as x");
        GlebaFunction squares = function("""
                kernel square(x: f64[], y: f64[], plus: f64) { y[global_id.x] = x[global_id.x] * x[global_id.x] + plus }
                fn f(batch, plus) {
                  let y = empty(len(batch.x), dtype: f64)
                  square(batch.x, y, plus, threads: len(y))
                  return {y: y, id: batch.id}
                }
                """);
        assertThat(rows(squares.withArgument("plus", 0.5).withBatchRows(1500).apply(input, "id long, y double")))
                .hasSize(10_000)
                .isEqualTo(rows(input.selectExpr("id", "x * x + 0.5D")));
    }

    @Test
    void everyTypeKeepsItsExtremesAndItsNulls() {
        Dataset<Row> input = SPARK.sql("""
                select * from values
                  (true, -128Y, -32768S, -2147483648, -9223372036854775808L, float('nan'), -0.0D, -9999999999999.99),
                  (null, null, null, null, null, null, null, null),
                  (false, 127Y, 32767S, 2147483647, 9223372036854775807L, 1e-45F, double('inf'), 0.07)
                as t(a, b, c, d, e, f, g, h)""");
        GlebaFunction typed = function("""
                fn f(batch) {
                  assert(batch.values().map(fn(c) => c.values.dtype) == [bool, i8, i16, i32, i64, f32, f64, f64])
                  return batch
                }
                """);
        assertThat(rows(typed.withNulls(input.columns()).apply(input, input.schema())))
                .isEqualTo(rows(input));
    }

    @Test
    void aNullIsAZeroUnderAMask() {
        Dataset<Row> input = ids(4, 1).selectExpr("nullif(id + 1, 3) as x");
        GlebaFunction parts =
                function("fn f(b) => [b.x.values, b.x.nulls, {values: b.x.values, nulls: b.x.values == 2}]");
        assertThat(rows(parts.withNulls("x").withBatchRows(2).apply(input, "v long, n boolean, y long")))
                .containsExactly("1 false 1", "2 false null", "0 true 0", "4 false 4");
    }

    @Test
    void noNullIsLostSilently() {
        Dataset<Row> input = ids(4, 1).selectExpr("nullif(id + 1, 3) as x");
        assertThat(failure(SAME.apply(input, "x long"))).hasMessageContainingAll("'x' holds a null", "withNulls");
        assertThat(failure(SAME.withNulls("x").apply(input, "x long not null")))
                .hasMessageContainingAll("'x'", "NOT NULL");
    }

    @Test
    void namesAreExactText() {
        Dataset<Row> input =
                ids(1, 1).selectExpr("1", "2", "3", "4", "5").toDF("a.b", "x", "X", "two `words\"", "keys");
        GlebaFunction reversed = function("""
                fn f(b) => {"r.1": b.keys, "r 2": b["two `words\\""], R: b.X, r: b.x, values: b["a.b"]}
                """);
        Dataset<Row> result = reversed.apply(input, "`r.1` int, `r 2` int, R int, r int, values int");
        assertThat(rows(result)).containsExactly("5 4 3 2 1");
        assertThat(result.columns()).containsExactly("r.1", "r 2", "R", "r", "values");
    }

    @Test
    void aBatchIsPartOfOnePartitionAndNeverEmpty() {
        GlebaFunction sizes = function("fn f(b) => [buffer([len(b.id)]), b.id.min()]");
        assertThat(rows(sizes.withBatchRows(4).apply(ids(30, 3).where("id < 10 or id > 25"), "n int, first long")))
                .containsExactly("4 0", "4 4", "2 8", "4 26");
        assertThat(rows(sizes.apply(ids(0, 2), "n int, first long"))).isEmpty();
    }

    @Test
    void aBatchGivesAnyNumberOfRows() {
        GlebaFunction counting = function("fn f(b) => [arange(b.id[0] % 4 * 2)[::-1]]");
        assertThat(rows(counting.withBatchRows(3).apply(ids(12, 1).where("id < 6 or id > 7"), "n int")))
                .containsExactly("5", "4", "3", "2", "1", "0", "5", "4", "3", "2", "1", "0");
        assertThat(rows(counting.withBatchRows(3).apply(ids(2, 2), "n int"))).containsExactly("1", "0");
    }

    @Test
    void decimalsRoundAsSparkDoesAndNeverOverflow() {
        Dataset<Row> input = ids(3, 1).selectExpr("id * 4.125D + 1.005D as x");
        assertThat(rows(SAME.apply(input, "x decimal(3, 2)")))
                .isEqualTo(rows(input.selectExpr("cast(x as decimal(3, 2))")));
        assertThat(failure(SAME.apply(input, "x decimal(2, 2)"))).hasMessageContaining("1.005 does not fit");
    }

    @Test
    void argumentsAreValuesAndAreCopied() {
        long[] table = {7, 8};
        GlebaFunction given = function("""
                        fn f(b, text, table, items, big, flag, unused = 5) {
                          assert(flag and items == [1, "a", [2.5]])
                          return [buffer(table), buffer([len(text), big], dtype: i64)]
                        }
                        """)
                .withArgument("text", "\"); throw \"${1}")
                .withArgument("table", table)
                .withArgument("items", List.of(1, "a", List.of(2.5f)))
                .withArgument("big", Long.MAX_VALUE)
                .withArgument("flag", true);
        table[0] = 0;
        assertThat(rows(given.apply(ids(1, 1), "a long, b long"))).containsExactly("7 15", "8 " + Long.MAX_VALUE);
    }

    @Test
    void aScriptMayHideBuiltins() {
        GlebaFunction hiding = function("let [gleba, context, buffer, type, f] = [1, 2, 3, 4, fn(b) => b]");
        assertThat(rows(hiding.apply(ids(2, 1), "id long"))).containsExactly("0", "1");
    }

    @Test
    void functionsChainWithEachOtherAndWithTypedOperations() {
        GlebaFunction twice = function("fn f(b) => {id: b.id * 2}").withBatchRows(2);
        Dataset<Long> result = twice.apply(twice.apply(SPARK.range(5), "id long"), "id long")
                .map((MapFunction<Row, Long>) row -> row.<Long>getAs("id"), Encoders.LONG());
        assertThat(result.collectAsList()).containsExactly(0L, 4L, 8L, 12L, 16L);
    }

    @Test
    void aScriptImportsTheFilesThatSparkShips(@TempDir Path folder) throws IOException {
        Path library = Files.writeString(folder.resolve("shipped.gleba"), "fn same(x) => x");
        SPARK.sparkContext().addFile(library.toString());
        GlebaFunction importing = function("import \"shipped.gleba\" as lib\nfn f(b) => lib.same(b)");
        assertThat(rows(importing.apply(ids(2, 1), "id long"))).containsExactly("0", "1");
    }
}
