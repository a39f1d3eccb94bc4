package org.gleba.stdlib.tuning;

import java.util.ArrayList;
import java.util.List;
import org.gleba.language.values.Errors;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Tabular;
import org.gleba.language.values.TextTable;
import org.jspecify.annotations.Nullable;

/** What {@code bench} gives. */
final class TimingValue extends GlebaValue implements Tabular {
    private final Timing timing;

    TimingValue(Timing timing) {
        this.timing = timing;
    }

    @Override
    public String typeName() {
        return "timing";
    }

    @Override
    public String repr() {
        return "<timing " + str() + ">";
    }

    @Override
    public String str() {
        return "median " + TextTable.seconds(timing.median()) + ", min " + TextTable.seconds(timing.min()) + ", max "
                + TextTable.seconds(timing.max()) + ", spread " + TextTable.seconds(timing.spread()) + " ("
                + Errors.count(timing.runs(), "run") + ")";
    }

    @Override
    public List<String> memberNames() {
        return List.of("median", "min", "max", "mean", "spread", "runs", "times");
    }

    @Override
    public @Nullable Object member(String name) {
        return switch (name) {
            case "median" -> timing.median();
            case "min" -> timing.min();
            case "max" -> timing.max();
            case "mean" -> timing.mean();
            case "spread" -> timing.spread();
            case "runs" -> (long) timing.runs();
            case "times" -> ListValue.copyOf(timing.times());
            default -> null;
        };
    }

    @Override
    public TextTable table() {
        List<TextTable.Column> columns = new ArrayList<>();
        List<String> row = new ArrayList<>();
        for (String name : memberNames()) {
            if (member(name) instanceof Number figure) {
                columns.add(TextTable.Column.figures(name));
                row.add(figure instanceof Double seconds ? TextTable.seconds(seconds) : figure.toString());
            }
        }
        return new TextTable("", columns, List.of(row));
    }
}
