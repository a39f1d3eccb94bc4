package org.gleba.language.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.gleba.language.values.Errors;
import org.gleba.language.values.TextTable;
import org.gleba.language.values.TextTable.Column;

/** A profile as a person reads it. */
final class ProfileTable {
    private static final int DEVICE_COLUMN = 3;
    private static final List<Column> COLUMNS = List.of(
            Column.words("name"),
            Column.words("kind"),
            Column.words("line"),
            Column.words("device"),
            Column.figures("count"),
            Column.figures("total"),
            Column.figures("mean"),
            Column.figures("share"),
            Column.figures("bytes"),
            Column.figures("bandwidth"));

    private ProfileTable() {}

    /** A device that every row has is named once, in the caption. */
    static TextTable of(Tally tally) {
        List<Tally.Row> rows = tally.rows();
        List<String> devices =
                rows.stream().map(row -> row.key().device()).distinct().toList();
        boolean several = devices.size() > 1;
        String caption = Errors.count(tally.count(), "operation")
                + (devices.size() == 1 ? " on " + devices.getFirst() : "") + ": " + TextTable.seconds(tally.total())
                + " of device time in " + TextTable.seconds(tally.wall());
        return new TextTable(
                caption,
                shown(COLUMNS, several),
                rows.stream().map(row -> shown(cells(row), several)).toList());
    }

    private static <T> List<T> shown(List<T> items, boolean withDevice) {
        List<T> shown = new ArrayList<>(items);
        if (!withDevice) {
            shown.remove(DEVICE_COLUMN);
        }
        return shown;
    }

    private static List<String> cells(Tally.Row row) {
        Tally.Key key = row.key();
        return List.of(
                key.name(),
                key.kind(),
                key.line().place(),
                key.device(),
                Long.toString(row.count()),
                TextTable.seconds(row.total()),
                TextTable.seconds(row.mean()),
                String.format(Locale.ROOT, "%.1f%%", 100 * row.share()),
                TextTable.bytes((double) row.bytes()),
                TextTable.bytes(row.bandwidth()) + "/s");
    }
}
