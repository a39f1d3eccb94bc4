package org.gleba.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gleba.spark.LocalSpark.SPARK;
import static org.gleba.spark.LocalSpark.failure;
import static org.gleba.spark.LocalSpark.function;
import static org.gleba.spark.LocalSpark.ids;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorsTest {
    private static final GlebaFunction SAME = function("fn f(batch) => batch");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            string(id) as s               | id long            | input's column 's' has the type string
            array(id) as s                | id long            | has the type array<bigint>
            cast(id as decimal(16)) as d  | id long            | decimal(16,0), but
            id                            | id timestamp       | result's column 'id' has the type timestamp
            id                            | a int, a int       | the result has two columns named 'a'
            """)
    void theDriverRefusesColumns(String column, String schema, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SAME.apply(ids(1, 1).selectExpr(column), schema))
                .withMessageContaining(message);
    }

    @Test
    void theDriverRefusesSettings() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SAME.withNulls("ID").apply(ids(1, 1), "id long"))
                .withMessageContaining("'ID', but the input's columns are [id]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SAME.apply(ids(1, 1).selectExpr("id", "id"), "id long"))
                .withMessageContaining("two columns named 'id'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SAME.apply(ids(1, 1), new StructType()))
                .withMessageContaining("no columns");
        assertThatIllegalArgumentException().isThrownBy(() -> SAME.withBatchRows(0));
        assertThatIllegalArgumentException().isThrownBy(() -> SAME.withArgument("a,b", 1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SAME.withArgument("a", List.of(new Object())))
                .withMessageContaining("java.lang.Object");
        assertThatThrownBy(() -> GlebaFunction.fromFile("absent.gleba", "f")).hasMessageContaining("absent.gleba");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fn f(b, by) => (b   | syntax | <script>:2:
            fn g(b, by) => b    | name   | no top-level function
            kernel f(b, by) { } | type   | f is a kernel
            fn f(b) => b        | type   | 'by'
            fn f(b, by, c) => b | type   | missing the argument 'c'
            """)
    void theDriverRefusesScripts(String source, String kind, String message) {
        GlebaFunction function = function("\n" + source).withArgument("by", 1);
        assertThatThrownBy(() -> function.apply(ids(1, 1), "id long"))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        GlebaSparkException.class, e -> assertThat(e.kind()).isEqualTo(kind));
    }

    @Test
    void applyingRunsNeitherTheScriptNorAJob() {
        Dataset<Row> shuffled = ids(4, 2).repartition(3);
        SPARK.sparkContext().setJobGroup("applying", "", false);
        Dataset<Row> result = function("fn f(b) => b\nthrow \"at the top\"").apply(shuffled, "id long");
        assertThat(SPARK.sparkContext().statusTracker().getJobIdsForGroup("applying"))
                .isEmpty();
        SPARK.sparkContext().clearJobGroup();
        assertThat(failure(result)).hasMessageContaining("<script>:2:1: error: at the top");
    }

    @Test
    void anErrorComesWithItsFileLineAndCalls(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("job.gleba"), """
                fn pick(b) {
                  return b.idd
                }
                fn f(b) => [pick(b)]
                """);
        GlebaSparkException error =
                failure(GlebaFunction.fromFile(file.toString(), "f").apply(ids(1, 1), "id long"));
        assertThat(error.line()).isEqualTo(2);
        assertThat(error).hasMessageContainingAll("job.gleba:2:", "return b.idd", "job.gleba:4:");
    }

    @Test
    void aKernelsFaultComesWithItsLineThoughTheResultIsSound() {
        GlebaSparkException error = failure(function("""
                        kernel past(x: f32[]) {
                          x[global_id.x + 1] = 1
                        }
                        fn f(b) {
                          past(zeros(4), threads: 4)
                          return b
                        }
                        """).apply(ids(1, 1), "id long"));
        assertThat(error.kind()).isEqualTo("index");
        assertThat(error.line()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nil                                  | type  | a value of the type nil; return a map or a list
            [b.id]                               | value | a list of 1, but the schema has [a, b]
            {a: b.id, B: b.id}                   | value | the columns [a, B], but the schema has [a, b]
            {a: b.id, b: b.id, c: b.id}          | value | the columns [a, b, c]
            [b.id, 3]                            | type  | the type int for the column 'b'
            [b.id, b.id.view(f64)]               | type  | f64 for the column 'b', which needs i64
            [b.id, b.id.reshape([2, 2])]         | value | the shape [2, 2] for the column 'b'
            [b.id, b.id[1:]]                     | value | lengths that differ: 3 for the column 'b', and 4
            [b.id, {values: b.id}]               | value | the keys [values] for the column 'b'
            [b.id, {values: b.id, nulls: b.id}]  | type  | i64 for the nulls of the column 'b', which needs bool
            """)
    void aWrongResultIsDescribed(String result, String kind, String message) {
        GlebaSparkException error = failure(function("fn f(b) => " + result).apply(ids(4, 1), "a long, b long"));
        assertThat(error).hasMessageStartingWith("f returned ").hasMessageContaining(message);
        assertThat(error.kind()).isEqualTo(kind);
    }
}
