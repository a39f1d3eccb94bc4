package org.gleba.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.StructType;
import org.gleba.embed.DeviceBuffer;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** What the function gave for one batch, checked against the schema. It stays on the device until it is read. */
final class Result {
    private final Interpreter interpreter;
    private final BatchMemory memory;
    private final String function;
    private final List<Buffers> columns = new ArrayList<>();
    private long rows = -1;
    private long rowsRead;

    private record Buffers(
            Column column, DeviceBuffer values, @Nullable DeviceBuffer nulls) {}

    Result(Interpreter interpreter, BatchMemory memory, String function, Value result, List<Column> schema) {
        this.interpreter = interpreter;
        this.memory = memory;
        this.function = function;
        List<Value> given = inOrder(result, schema);
        for (int i = 0; i < schema.size(); i++) {
            columns.add(buffers(schema.get(i), given.get(i)));
        }
    }

    private List<Value> inOrder(Value result, List<Column> schema) {
        List<String> names = schema.stream().map(Column::name).toList();
        String type = typeOf(result);
        if (type.equals("map")) {
            if (!hasExactly(result, names)) {
                throw error("value", "the columns " + keys(result) + ", but the schema has " + names);
            }
            return names.stream().map(result::getHashValue).toList();
        } else if (!type.equals("list")) {
            throw error(
                    "type",
                    "a value of the type " + type + "; return a map or a list with a buffer for each of " + names);
        } else if (result.getArraySize() != names.size()) {
            throw error("value", "a list of " + result.getArraySize() + ", but the schema has " + names);
        }
        return IntStream.range(0, names.size())
                .mapToObj(result::getArrayElement)
                .toList();
    }

    private Buffers buffers(Column column, Value given) {
        String subject = "the column '" + column.name() + "'";
        if (!typeOf(given).equals("map")) {
            return new Buffers(column, buffer(given, column.type(), subject), null);
        } else if (!hasExactly(given, List.of(Column.VALUES, Column.NULLS))) {
            throw error(
                    "value",
                    "the keys " + keys(given) + " for " + subject + "; one with nulls is {values: ..., nulls: ...}");
        }
        return new Buffers(
                column,
                buffer(given.getHashValue(Column.VALUES), column.type(), subject),
                buffer(given.getHashValue(Column.NULLS), ElementType.BOOL, "the nulls of " + subject));
    }

    private DeviceBuffer buffer(Value given, ElementType wanted, String subject) {
        if (!typeOf(given).equals("buffer")) {
            throw error("type", "a value of the type " + typeOf(given) + " for " + subject + ", which needs a buffer");
        }
        DeviceBuffer buffer = memory.adopt(given);
        long[] shape = buffer.shape();
        if (!buffer.dtype().equals(wanted.dtype())) {
            throw error(
                    "type",
                    buffer.dtype() + " for " + subject + ", which needs " + wanted.dtype()
                            + "; convert it with .astype(" + wanted.dtype() + ")");
        } else if (shape.length > 1) {
            throw error("value", "the shape " + Arrays.toString(shape) + " for " + subject + ", which needs one axis");
        } else if (rows >= 0 && buffer.size() != rows) {
            throw error(
                    "value",
                    "lengths that differ: " + buffer.size() + " for " + subject + ", and " + rows + " before that");
        }
        rows = buffer.size();
        // A full reduction has no axes, and is one row.
        return shape.length == 0 ? buffer.reshape(1) : buffer;
    }

    private static String typeOf(Value value) {
        Value type = value.getMetaObject();
        return value.isNull() || type == null ? "nil" : type.getMetaSimpleName();
    }

    private static boolean hasExactly(Value map, List<String> keys) {
        return map.getHashSize() == keys.size() && keys.stream().allMatch(map::hasHashEntry);
    }

    private static List<String> keys(Value map) {
        List<String> keys = new ArrayList<>();
        for (Value each = map.getHashKeysIterator(); each.hasIteratorNextElement(); ) {
            Value key = each.getIteratorNextElement();
            keys.add(key.isString() ? key.asString() : key.toString());
        }
        return keys;
    }

    private GlebaSparkException error(String kind, String given) {
        return new GlebaSparkException(kind, function + " returned " + given);
    }

    boolean hasMore() {
        return rowsRead < rows;
    }

    /** Copies at most so many of the next rows to the host. */
    OutputRows read(int maxRows, StructType schema) {
        int count = (int) Math.min(maxRows, rows - rowsRead);
        List<OutputRows.Cells> cells = new ArrayList<>();
        for (Buffers buffers : columns) {
            Column column = buffers.column();
            DeviceBuffer mask = buffers.nulls();
            boolean[] nulls = mask == null ? null : next(mask, count).readInto(new boolean[count]);
            if (nulls != null && !column.nullable() && IntStream.range(0, count).anyMatch(i -> nulls[i])) {
                throw error("value", "a null for the column '" + column.name() + "', which is declared NOT NULL");
            }
            Object values = next(buffers.values(), count).readInto(column.type().newArray(count));
            cells.add(new OutputRows.Cells(column, values, nulls));
        }
        rowsRead += count;
        return new OutputRows(cells, count, schema);
    }

    private DeviceBuffer next(DeviceBuffer buffer, int count) {
        return count == rows ? buffer : interpreter.slice(buffer, rowsRead, rowsRead + count);
    }
}
