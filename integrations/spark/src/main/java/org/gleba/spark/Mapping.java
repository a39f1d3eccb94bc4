package org.gleba.spark;

import java.util.Iterator;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** All that a task needs to apply a function to its partition. */
record Mapping(Call call, List<Column> input, List<Column> output, StructType schema, int batchRows)
        implements MapPartitionsFunction<Row, Row> {
    @Override
    public Iterator<Row> call(Iterator<Row> rows) {
        return new MappedRows(this, rows, new Loan(TaskContext.get(), call.script()));
    }

    /** As query plans show it. */
    @Override
    public String toString() {
        return "gleba " + call.function();
    }
}
