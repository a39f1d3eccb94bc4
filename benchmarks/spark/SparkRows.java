import static org.apache.spark.sql.functions.avg;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.gleba.spark.GlebaFunction;

/**
 * Times a function of a double column on four local task slots, as "gleba" or as a Java "udf". Each line is a work, its
 * median seconds for a million rows, and its mean. A second argument is the number of rows, in thousands.
 */
public class SparkRows {
    private static final int SLOTS = 4;
    private static final int PERIOD = 1000;
    private static final int HEAVY_STEPS = 100;
    private static final String SCRIPT = """
            kernel kepler(const steps: i32, x: f64[], y: f64[]) {
              let mean = x[global_id.x]
              var e = mean
              for step in 0..steps { e = mean + 0.9 * sin(e) }
              y[global_id.x] = e
            }
            fn solve(batch, steps) {
              let y = empty(len(batch.x), dtype: f64)
              kepler(steps, batch.x, y, threads: len(y))
              return [y]
            }
            fn watch(batch, steps) {
              let [y] = solve(batch, steps)
              return [y, full(len(y), context().memory.reserved, dtype: i64)]
            }
            """;

    public static void main(String[] arguments) throws IOException {
        boolean gleba = arguments[0].equals("gleba");
        long rows = PERIOD * (arguments.length > 1 ? Long.parseLong(arguments[1]) : 4000);
        try (SparkSession spark = SparkSession.builder()
                .master("local[" + SLOTS + "]")
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "ERROR")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .getOrCreate()) {
            time("light", 1, gleba, input(spark, 10 * rows, SLOTS), 10 * rows);
            time("heavy", HEAVY_STEPS, gleba, input(spark, rows, SLOTS), rows);
            if (gleba) {
                time("heavy/tenfold", HEAVY_STEPS, true, input(spark, 10 * rows, SLOTS), 10 * rows);
                watchMemory(spark, rows);
                watchMemory(spark, 10 * rows);
            }
        }
    }

    private static double kepler(double mean, int steps) {
        double e = mean;
        for (int step = 0; step < steps; step++) {
            e = mean + 0.9 * Math.sin(e);
        }
        return e;
    }

    private static Dataset<Row> input(SparkSession spark, long rows, int partitions) {
        return spark.range(0, rows, 1, partitions).selectExpr("id % " + PERIOD + " / " + PERIOD + " as x");
    }

    private static UnaryOperator<Dataset<Row>> solver(int steps, boolean gleba) {
        GlebaFunction function = GlebaFunction.of(SCRIPT, "solve").withArgument("steps", steps);
        UDF1<Double, Double> plain = x -> kepler(x, steps);
        return input -> gleba
                ? function.apply(input, "y double")
                : input.select(udf(plain, DataTypes.DoubleType).apply(col("x")).as("y"));
    }

    /** The first of four runs is the warm-up. */
    private static void time(String work, int steps, boolean gleba, Dataset<Row> input, long rows) {
        Dataset<Row> solved = solver(steps, gleba).apply(input);
        double[] times = new double[3];
        double mean = 0;
        for (int run = -1; run < times.length; run++) {
            long start = System.nanoTime();
            mean = checked(solved.agg(avg("y")).first().getDouble(0), steps);
            times[Math.max(run, 0)] = (System.nanoTime() - start) / 1e9;
        }
        Arrays.sort(times);
        System.out.printf("# %s: %d rows at %.2f million a second%n", work, rows, rows / times[1] / 1e6);
        System.out.println(work + " " + times[1] / rows * 1e6 + " " + mean);
    }

    private static double checked(double mean, int steps) {
        double expected = IntStream.range(0, PERIOD)
                .mapToDouble(i -> kepler((double) i / PERIOD, steps) / PERIOD)
                .sum();
        if (!(Math.abs(mean - expected) < 1e-8)) {
            throw new AssertionError("the mean is " + mean + ", not " + expected);
        }
        return mean;
    }

    /** All rows are in one partition. The live heap is sampled five times while they pass. */
    private static void watchMemory(SparkSession spark, long rows) {
        long[] seen = {0};
        UDF1<Double, Long> heap = _ -> {
            if (++seen[0] % (rows / 5) != 0) {
                return 0L;
            }
            System.gc();
            return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        };
        Row peaks = GlebaFunction.of(SCRIPT, "watch")
                .withArgument("steps", HEAVY_STEPS)
                .apply(input(spark, rows, 1), "y double, device long")
                .withColumn(
                        "heap",
                        udf(heap, DataTypes.LongType).asNondeterministic().apply(col("y")))
                .selectExpr("avg(y)", "max(heap) / 1048576", "max(device) / 1048576")
                .first();
        checked(peaks.getDouble(0), HEAVY_STEPS);
        System.out.printf(
                "# a partition of %d rows: at most %.1f MiB of live heap and %.1f MiB on the device%n",
                rows, peaks.getDouble(1), peaks.getDouble(2));
    }
}
