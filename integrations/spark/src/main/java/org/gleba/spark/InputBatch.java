package org.gleba.spark;

import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Row;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Gathers rows into one array for each column. The arrays grow with the first batch, and serve the later ones. */
final class InputBatch {
    private static final int FIRST_CAPACITY = 1024;

    private final Cells[] columns;
    private final int maxRows;
    private int capacity;

    private static final class Cells {
        final Column column;
        final Object zero;
        Object values;
        boolean[] nulls = {};

        Cells(Column column) {
            this.column = column;
            zero = column.type().zero();
            values = column.type().newArray(0);
        }

        void set(int row, @Nullable Object value) {
            if (column.nullable()) {
                nulls[row] = value == null;
            } else if (value == null) {
                throw new GlebaSparkException(
                        "value",
                        "the input's column '" + column.name() + "' holds a null; name the column in withNulls to get"
                                + " its nulls as a mask, or fill or drop them first");
            }
            column.type().set(values, row, value == null ? zero : value);
        }
    }

    InputBatch(List<Column> columns, int maxRows) {
        this.columns = columns.stream().map(Cells::new).toArray(Cells[]::new);
        this.maxRows = maxRows;
    }

    /** Takes the next rows, of which there is at least one. */
    void fill(Iterator<Row> rows) {
        int count = 0;
        for (; count < maxRows && rows.hasNext(); count++) {
            if (count == capacity) {
                resize(Math.min(maxRows, Math.max(FIRST_CAPACITY, 2 * capacity)));
            }
            Row row = rows.next();
            for (int i = 0; i < columns.length; i++) {
                columns[i].set(count, row.get(i));
            }
        }
        resize(count);
    }

    private void resize(int rows) {
        capacity = rows;
        for (Cells cells : columns) {
            cells.values = cells.column.type().resized(cells.values, rows);
            if (cells.column.nullable()) {
                cells.nulls = (boolean[]) ElementType.BOOL.resized(cells.nulls, rows);
            }
        }
    }

    /** The function's first argument. */
    Value upload(Interpreter interpreter, BatchMemory memory) {
        Value batch = interpreter.newMap();
        for (Cells cells : columns) {
            Value column = memory.upload(cells.values);
            if (cells.column.nullable()) {
                Value pair = interpreter.newMap();
                pair.putHashEntry(Column.VALUES, column);
                pair.putHashEntry(Column.NULLS, memory.upload(cells.nulls));
                column = pair;
            }
            batch.putHashEntry(cells.column.name(), column);
        }
        return batch;
    }
}
