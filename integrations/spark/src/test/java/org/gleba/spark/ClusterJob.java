package org.gleba.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/** The driver that {@link ClusterTest} submits. It prints what it finds. */
public final class ClusterJob {
    private static final long ROWS = 80_000;
    /** In the middle of the sixth of eight partitions. */
    private static final long FATAL_ROW = 55_000;

    private ClusterJob() {}

    public static void main(String[] arguments) throws IOException {
        try (SparkSession spark = SparkSession.builder().getOrCreate()) {
            System.out.println(spark.sparkContext().getExecutorIds().size() + " executors");
            loseAnExecutor(spark, arguments[0], arguments[1]);
            SparkSession another = spark.newSession();
            System.out.println("sessions share an executor's engine: " + shareEngines(spark, another));
            fail(another);
            if (arguments[1].equals("cuda")) {
                spoilCuda(spark);
            }
        }
    }

    private static void loseAnExecutor(SparkSession spark, String victimFile, String kind) {
        Dataset<Row> ids = spark.range(0, ROWS, 1, 8).toDF();
        UDF1<Long, Long> waitToBeKilled = id -> {
            if (id == FATAL_ROW && !Files.exists(Path.of(victimFile))) {
                Path draft = Path.of(victimFile + ".draft");
                Files.move(Files.writeString(draft, "" + ProcessHandle.current().pid()), Path.of(victimFile));
                Thread.sleep(Long.MAX_VALUE);
            }
            return id;
        };
        Dataset<Row> hashed = GlebaFunction.of("""
                        import "hash.gleba" as hash
                        fn f(b, kind) {
                          assert(device().kind == kind, device().id)
                          return {id: b.id, hash: hash.of(b.id)}
                        }
                        """, "f")
                .withArgument("kind", kind)
                .withBatchRows(2000)
                .apply(
                        ids.select(udf(waitToBeKilled, DataTypes.LongType)
                                .apply(col("id"))
                                .as("id")),
                        "id long, hash long");
        List<Row> got = sorted(hashed);
        boolean equal = got.equals(sorted(ids.selectExpr("id", "(id * id + 7) % 1000003")));
        System.out.println(got.size() + " rows, equal to Spark SQL's: " + equal);
    }

    /** The shuffle makes Spark compute the lost executor's finished tasks again too. */
    private static List<Row> sorted(Dataset<Row> frame) {
        return frame.repartition(1).sortWithinPartitions("id").collectAsList();
    }

    /** Spark can give each session a class loader of its own, and so its own copy of every static field. */
    private static boolean shareEngines(SparkSession... sessions) {
        MapFunction<Long, String> identify =
                _ -> ProcessHandle.current().pid() + " " + System.identityHashCode(SharedEngine.get());
        Set<String> engines = new HashSet<>();
        for (SparkSession session : sessions) {
            engines.addAll(
                    session.range(0, 3, 1, 3).map(identify, Encoders.STRING()).collectAsList());
        }
        return engines.stream().map(engine -> engine.split(" ")[0]).distinct().count() == engines.size();
    }

    private static void fail(SparkSession spark) {
        try {
            GlebaFunction.of("fn f(b) {\n  return [b.id[len(b.id)]]\n}", "f")
                    .apply(spark.range(0, 1, 1, 1).toDF(), "id long")
                    .collectAsList();
        } catch (Exception e) {
            if (!(e.getCause() instanceof GlebaSparkException error)) {
                throw e;
            }
            System.out.println(error.kind() + " error on line " + error.line());
        }
    }

    /** The first attempt of each task faults, which leaves no executor whose CUDA works unless they are replaced. */
    private static void spoilCuda(SparkSession spark) {
        UDF1<Long, Integer> attempt = _ -> TaskContext.get().attemptNumber();
        Dataset<Row> attempts = spark.range(0, 2, 1, 2)
                .select(udf(attempt, DataTypes.IntegerType).apply(col("id")).as("attempt"));
        List<Row> rows =
                GlebaFunction.of("""
                        unchecked kernel wild(x: i32[], at: i64) { x[at] = 1 }
                        fn f(b) {
                          if b.attempt[0] == 0 { wild(b.attempt, 1 << 44, threads: 1) }
                          return [b.attempt > 0]
                        }
                        """, "f").apply(attempts, "retried boolean").collectAsList();
        System.out.println("retried after a fault: " + rows);
    }
}
