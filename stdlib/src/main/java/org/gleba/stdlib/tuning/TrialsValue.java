package org.gleba.stdlib.tuning;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Errors;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Tabular;
import org.gleba.language.values.TextTable;
import org.jspecify.annotations.Nullable;

/** Every trial of a search, in the order of its space: a sequence of maps that displays as a table. */
final class TrialsValue extends GlebaValue implements Tabular {
    private final Space space;
    private final List<Trial> trials;
    private final ListValue records = ListValue.of();

    TrialsValue(Space space, List<Trial> trials) {
        this.space = space;
        this.trials = trials;
        for (int position = 0; position < trials.size(); position++) {
            Trial trial = trials.get(position);
            records.push(new MapValue()
                    .put("config", space.configuration(position))
                    .put("seconds", trial.worked() ? (Object) trial.seconds() : Nil.VALUE)
                    .put("runs", (long) trial.runs())
                    .put("kind", trial.worked() ? Nil.VALUE : trial.errorKind())
                    .put("reason", trial.worked() ? Nil.VALUE : trial.reason()));
        }
    }

    @Override
    public String typeName() {
        return "trials";
    }

    @Override
    public String repr() {
        return "<" + Errors.count(trials.size(), "trial") + ">";
    }

    @Override
    public String str() {
        return table().text();
    }

    @Override
    public long length() {
        return trials.size();
    }

    @Override
    public Iterator<Object> iterate() {
        return records.iterate();
    }

    @Override
    public Object index(Object[] subscripts) {
        return records.index(subscripts);
    }

    @Override
    public List<String> memberNames() {
        return List.of("to_list");
    }

    @Override
    public @Nullable Builtin method(String name) {
        return name.equals("to_list")
                ? new Builtin(
                        name,
                        "",
                        "A map for each trial, with config, seconds and runs, or the kind and reason of its failure.",
                        call -> ListValue.collect(call.self(TrialsValue.class).iterate()))
                : null;
    }

    /** The fastest first, and those that failed last. */
    @Override
    public TextTable table() {
        List<TextTable.Column> columns = new ArrayList<>();
        for (Object key : space.keys()) {
            columns.add(TextTable.Column.figures(key instanceof String name ? name : Printer.brief(key)));
        }
        columns.addAll(List.of(
                TextTable.Column.figures("time"),
                TextTable.Column.figures("relative"),
                TextTable.Column.figures("runs"),
                TextTable.Column.words("note")));
        List<Integer> ranking = Trial.ranking(trials);
        double best = trials.get(ranking.getFirst()).seconds();
        List<List<String>> rows = new ArrayList<>();
        for (int position : ranking) {
            Trial trial = trials.get(position);
            String relative = String.format(Locale.ROOT, "%.2fx", trial.seconds() / best);
            String note = rows.isEmpty() ? "fastest" : "";
            rows.add(row(position, TextTable.seconds(trial.seconds()), relative, Integer.toString(trial.runs()), note));
        }
        for (int position = 0; position < trials.size(); position++) {
            Trial trial = trials.get(position);
            if (!trial.worked()) {
                rows.add(row(position, "", "", "", trial.errorKind() + " error: " + trial.reason()));
            }
        }
        return new TextTable("", columns, rows);
    }

    private List<String> row(int position, String... outcome) {
        List<String> cells = new ArrayList<>();
        for (MapValue.Entry entry : space.configuration(position).entries()) {
            cells.add(Printer.brief(entry.value()));
        }
        cells.addAll(List.of(outcome));
        return cells;
    }
}
