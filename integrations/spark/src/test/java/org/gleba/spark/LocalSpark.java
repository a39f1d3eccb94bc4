package org.gleba.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.spark.SparkException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The session that the local tests share, with two task slots. It lasts as long as the JVM. */
final class LocalSpark {
    static final SparkSession SPARK = SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.sql.shuffle.partitions", 2)
            .getOrCreate();

    private LocalSpark() {}

    /** One column, {@code id}, from 0. */
    static Dataset<Row> ids(long rows, int partitions) {
        return SPARK.range(0, rows, 1, partitions).toDF();
    }

    /** The function {@code f} of a script. */
    static GlebaFunction function(String source) {
        return GlebaFunction.of(source, "f");
    }

    static List<String> rows(Dataset<Row> frame) {
        return frame.collectAsList().stream().map(row -> row.mkString(" ")).toList();
    }

    /** Why its job fails, as the driver has it. */
    static GlebaSparkException failure(Dataset<Row> frame) {
        Throwable thrown = catchThrowable(frame::collectAsList);
        assertThat(thrown).isInstanceOf(SparkException.class).hasCauseExactlyInstanceOf(GlebaSparkException.class);
        return (GlebaSparkException) thrown.getCause();
    }

    /** The test's own timeout ends a wait in vain. */
    static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(20);
        }
    }
}
