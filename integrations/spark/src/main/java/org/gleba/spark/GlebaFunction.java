package org.gleba.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * A function of a Gleba script, to be applied to a DataFrame in batches of rows. It is immutable.
 *
 * {@snippet :
 * Dataset<Row> scaled = GlebaFunction.of("fn scale(batch, by) => {y: batch.x * by}", "scale")
 *         .withArgument("by", 2.5)
 *         .apply(points.select("x"), "y double");
 * }
 *
 * <p>The function takes a map from each column's name to a buffer. It gives a map or a list of buffers, one for each
 * column of the result, with any number of rows.
 */
public final class GlebaFunction {
    private static final int DEFAULT_BATCH_ROWS = 1 << 16;
    private static final int MAX_BATCH_ROWS = 1 << 30;

    private final Call call;
    private final Set<String> withNulls;
    private final int batchRows;

    private GlebaFunction(Call call, Set<String> withNulls, int batchRows) {
        this.call = call;
        this.withNulls = withNulls;
        this.batchRows = batchRows;
    }

    /** The top-level function of this name in a script's text. */
    public static GlebaFunction of(String source, String function) {
        return of(new Script("<script>", source), function);
    }

    /** As {@link #of}, from a UTF-8 file that is read now. Executors do not need the file. */
    public static GlebaFunction fromFile(String path, String function) {
        try {
            return of(new Script(path, Files.readString(Path.of(path))), function);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the script " + path, e);
        }
    }

    private static GlebaFunction of(Script script, String function) {
        return new GlebaFunction(new Call(script, function, Map.of()), Set.of(), DEFAULT_BATCH_ROWS);
    }

    /**
     * This function with a named argument, which it gets with every batch.
     *
     * @param value a boolean, a number, a string, an array of primitives, or a list of any of those. It is copied.
     */
    public GlebaFunction withArgument(String name, Object value) {
        return new GlebaFunction(call.with(name, value), withNulls, batchRows);
    }

    /**
     * This function with more input columns that may hold nulls. Each comes as a map of two buffers: {@code values}, with
     * 0 for a null, and the booleans {@code nulls}. A null in any other column is an error.
     */
    public GlebaFunction withNulls(String... columns) {
        Set<String> more = new LinkedHashSet<>(withNulls);
        more.addAll(List.of(columns));
        return new GlebaFunction(call, more, batchRows);
    }

    /** This function with at most so many rows in a batch, instead of 65,536. */
    public GlebaFunction withBatchRows(int rows) {
        if (rows < 1 || rows > MAX_BATCH_ROWS) {
            throw new IllegalArgumentException("a batch has from 1 to " + MAX_BATCH_ROWS + " rows, not " + rows);
        }
        return new GlebaFunction(call, withNulls, rows);
    }

    /** As {@link #apply(Dataset, StructType)}, with a schema such as {@code "id long, price double"}. */
    public Dataset<Row> apply(Dataset<?> input, String schema) {
        return apply(input, StructType.fromDDL(schema));
    }

    /**
     * The rows that the function gives for the batches of the input, all of whose columns it gets. This starts no job,
     * and runs none of the script.
     *
     * @throws IllegalArgumentException if a column is unknown, repeated, or neither numeric nor boolean
     * @throws GlebaSparkException if the script has a syntax error, or no function that takes these arguments
     */
    public Dataset<Row> apply(Dataset<?> input, StructType schema) {
        Mapping mapping = new Mapping(
                call, Column.ofInput(input.schema(), withNulls), Column.ofResult(schema), schema, batchRows);
        try (Interpreter checker = SharedEngine.get().open()) {
            checker.check(call);
        }
        return input.toDF().mapPartitions(mapping, Encoders.row(schema));
    }
}
