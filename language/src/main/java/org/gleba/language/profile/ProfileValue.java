package org.gleba.language.profile;

import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import org.gleba.language.runtime.ScriptFiles;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Errors;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Tabular;
import org.gleba.language.values.TextTable;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** What {@code profile} gives. */
final class ProfileValue extends GlebaValue implements Tabular {
    private static final List<String> MEMBERS = List.of("rows", "total", "wall", "save");

    private final Tally tally;
    private final List<Tally.Row> rows;

    ProfileValue(Tally tally) {
        this.tally = tally;
        rows = tally.rows();
    }

    @Override
    public String typeName() {
        return "profile";
    }

    @Override
    public String repr() {
        return "<profile of " + Errors.count(tally.count(), "operation") + ">";
    }

    @Override
    public String str() {
        return table().text();
    }

    @Override
    public TextTable table() {
        return tally.table();
    }

    @Override
    public List<String> memberNames() {
        return MEMBERS;
    }

    @Override
    public @Nullable Object member(String name) {
        return switch (name) {
            case "rows" -> ListValue.collect(iterate());
            case "total" -> tally.total();
            case "wall" -> tally.wall();
            default -> null;
        };
    }

    @Override
    public long length() {
        return rows.size();
    }

    @Override
    public Iterator<Object> iterate() {
        return Values.iterate(rows.size(), position -> asMap(rows.get((int) position)));
    }

    @Override
    public @Nullable Object index(Object[] subscripts) {
        return ListValue.collect(iterate()).index(subscripts);
    }

    private static MapValue asMap(Tally.Row row) {
        Line line = row.key().line();
        return new MapValue()
                .put("name", row.key().name())
                .put("kind", row.key().kind())
                .put("device", row.key().device())
                .put("file", line.number() == 0 ? Nil.VALUE : line.file())
                .put("line", line.number() == 0 ? Nil.VALUE : Long.valueOf(line.number()))
                .put("count", row.count())
                .put("total", row.total())
                .put("mean", row.mean())
                .put("min", row.min())
                .put("max", row.max())
                .put("share", row.share())
                .put("bytes", row.bytes())
                .put("bandwidth", row.bandwidth());
    }

    @Override
    public @Nullable Builtin method(String name) {
        return name.equals("save")
                ? new Builtin(name, "path", "Writes a trace, as JSON that Perfetto opens.", ProfileValue::save)
                : null;
    }

    private static Object save(Arguments arguments) {
        Tally tally = arguments.self(ProfileValue.class).tally;
        return ScriptFiles.access(arguments.string(0), "write", file -> {
            try (Writer out = file.newBufferedWriter()) {
                tally.writeTrace(out);
            }
            return Nil.VALUE;
        });
    }
}
