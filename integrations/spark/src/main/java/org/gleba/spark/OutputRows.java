package org.gleba.spark;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The rows of columns that have been copied to the host. Each is made when it is asked for. */
final class OutputRows implements Iterator<Row> {
    private final Cells[] columns;
    private final int count;
    private final StructType schema;
    private int position;

    static final class Cells {
        private final Column column;
        private final Object values;
        private final boolean @Nullable [] nulls;

        Cells(Column column, Object values, boolean @Nullable [] nulls) {
            this.column = column;
            this.values = values;
            this.nulls = nulls;
        }

        private @Nullable Object get(int row) {
            return nulls != null && nulls[row] ? null : column.cell(values, row);
        }
    }

    OutputRows(List<Cells> columns, int count, StructType schema) {
        this.columns = columns.toArray(Cells[]::new);
        this.count = count;
        this.schema = schema;
    }

    @Override
    public boolean hasNext() {
        return position < count;
    }

    @Override
    public Row next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        @Nullable Object[] cells = new Object[columns.length];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = columns[i].get(position);
        }
        position++;
        // Spark hands this very object to a typed operation that follows, which may keep it or read it by name.
        return new GenericRowWithSchema(cells, schema);
    }
}
