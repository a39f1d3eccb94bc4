package org.gleba.stdlib.display;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.device.BufferValue;
import org.gleba.language.values.FloatText;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.RangeValue;
import org.gleba.stdlib.display.Sheet.Cell;
import org.jspecify.annotations.Nullable;

/** Finds the tables in values. Each method gives null for a value of another form. */
final class Tables {
    private static final List<String> DEVICE_COLUMNS = List.of("id", "kind", "name", "memory");
    private static final Cell ABSENT = new Cell("", true);

    private Tables() {}

    static @Nullable Sheet of(Object value) {
        return switch (value) {
            case BufferValue buffer -> ofMatrix(buffer);
            case MapValue map -> ofColumns(map.entries());
            case ListValue list when list.size() > 0 && list.get(0) instanceof MapValue -> ofRecords(list);
            case ListValue list when list.size() > 0 && list.get(0) instanceof ListValue -> ofRows(list.toArray());
            default -> ofDevices(value);
        };
    }

    /** Where a list's rows or a map's columns are a host's, a copy with Gleba's own in their place. */
    static Object withPlainParts(Object value) {
        if (value instanceof ListValue list && list.size() > 0 && Foreign.size(list.get(0)) >= 0) {
            return ListValue.of(
                    Arrays.stream(list.toArray()).map(Foreign::plain).toArray());
        }
        if (value instanceof MapValue map && map.entries().stream().anyMatch(entry -> Foreign.is(entry.value()))) {
            MapValue columns = new MapValue();
            map.entries().forEach(entry -> columns.put(entry.key(), Foreign.plain(entry.value())));
            return columns;
        }
        return value;
    }

    static @Nullable Sheet ofDevices(Object value) {
        List<GlebaValue> devices = itemsOf(value, GlebaValue.class);
        if (devices.isEmpty()
                || !devices.stream()
                        .allMatch(item -> item.typeName().equals("device") && item.method("supports") != null)) {
            return null;
        }
        return new Sheet(
                "",
                devices.size(),
                DEVICE_COLUMNS.size(),
                column -> DEVICE_COLUMNS.get((int) column),
                (row, column) -> {
                    Object fact =
                            Objects.requireNonNull(devices.get((int) row).member(DEVICE_COLUMNS.get((int) column)));
                    return fact instanceof Long bytes
                            ? new Cell(String.format(Locale.ROOT, "%.1f GiB", bytes / (double) (1 << 30)), true)
                            : Cell.of(fact);
                });
    }

    /** A list of maps, with a column for each key that any of them has. */
    static @Nullable Sheet ofRecords(Object value) {
        List<MapValue> records = itemsOf(value, MapValue.class);
        MapValue union = new MapValue();
        records.forEach(union::putAll);
        List<MapValue.Entry> columns = union.entries();
        if (columns.isEmpty()) {
            return null;
        }
        return new Sheet(
                "",
                records.size(),
                columns.size(),
                column -> columns.get((int) column).key(),
                (row, column) -> {
                    Object item =
                            records.get((int) row).get(columns.get((int) column).key());
                    return item == null ? ABSENT : Cell.of(item);
                });
    }

    private static @Nullable Sheet ofColumns(List<MapValue.Entry> columns) {
        long height = commonLength(columns.stream().map(MapValue.Entry::value).toArray());
        if (height < 0) {
            return null;
        }
        return new Sheet(
                "",
                height,
                columns.size(),
                column -> columns.get((int) column).key(),
                (row, column) -> item(columns.get((int) column).value(), row));
    }

    private static @Nullable Sheet ofRows(Object[] rows) {
        long width = commonLength(rows);
        return width <= 0 ? null : numbered("", rows.length, width, (row, column) -> item(rows[(int) row], column));
    }

    private static @Nullable Sheet ofMatrix(BufferValue matrix) {
        Buffer buffer = matrix.buffer();
        if (buffer.rank() != 2 || buffer.size() == 0) {
            return null;
        }
        return numbered(matrix.repr(), buffer.extent(0), buffer.extent(1), (row, column) -> item(matrix, row, column));
    }

    /** The rows and columns are headed by their positions. */
    private static Sheet numbered(String caption, long height, long width, Sheet.Cells cells) {
        return new Sheet(
                caption,
                height,
                width + 1,
                column -> column == 0 ? "" : column - 1,
                (row, column) -> column == 0 ? Cell.of(row) : cells.at(row, column - 1));
    }

    private static Cell item(Object container, Object... position) {
        Object item = Objects.requireNonNull(((GlebaValue) container).index(position));
        if (item instanceof Double real
                && container instanceof BufferValue buffer
                && buffer.buffer().dtype() instanceof Scalar type) {
            return new Cell(FloatText.shortest(real, type), true);
        }
        return Cell.of(item);
    }

    /** Negative unless there are some, and all are lists, ranges or buffers of one axis, and equally long. */
    private static long commonLength(Object[] lines) {
        long common = -1;
        for (Object line : lines) {
            boolean flat = line instanceof ListValue
                    || line instanceof RangeValue
                    || (line instanceof BufferValue buffer && buffer.buffer().rank() == 1);
            if (!flat || (common >= 0 && ((GlebaValue) line).length() != common)) {
                return -1;
            }
            common = ((GlebaValue) line).length();
        }
        return common;
    }

    /** Empty unless the value is a list of that type alone. */
    private static <T> List<T> itemsOf(Object value, Class<T> type) {
        Object[] items = value instanceof ListValue list ? list.toArray() : new Object[0];
        return Arrays.stream(items).allMatch(type::isInstance)
                ? Arrays.stream(items).map(type::cast).toList()
                : List.of();
    }
}
