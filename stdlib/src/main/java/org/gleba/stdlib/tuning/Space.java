package org.gleba.stdlib.tuning;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Printer;
import org.gleba.language.values.RangeValue;
import org.gleba.language.values.Steps;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** The configurations that are to be tried, by number. The last key varies fastest. */
final class Space {
    static final int MOST_COMBINATIONS = 1_000_000;
    static final int MOST_TRIALS = 10_000;

    private final List<Object> keys = new ArrayList<>();
    private final List<ListValue> choices = new ArrayList<>();
    private final List<Integer> chosen = new ArrayList<>();

    /** Without a filter every combination is tried. */
    Space(MapValue description, @Nullable Object filter) {
        if (description.length() == 0) {
            throw new GlebaError(ErrorKind.VALUE, "there is nothing to tune", "give a map such as {tile: [8, 16, 32]}");
        }
        long combinations = 1;
        for (MapValue.Entry entry : description.entries()) {
            GlebaValue values = valuesOf(entry);
            if (values.length() > MOST_COMBINATIONS / combinations) {
                throw tooMany(MOST_COMBINATIONS, "give fewer values, or tune a few keys at a time");
            }
            combinations *= values.length();
            keys.add(entry.key());
            choices.add(ListValue.collect(Values.iterate(values)));
        }
        for (int number = 0; number < combinations; number++) {
            Steps.take(number);
            if (filter == null || Values.truth(Values.call(filter, combination(number)))) {
                chosen.add(number);
            }
            if (chosen.size() > MOST_TRIALS) {
                throw tooMany(MOST_TRIALS, "give fewer values, or choose among them with where: fn(cfg) => ...");
            }
        }
        if (chosen.isEmpty()) {
            throw Errors.value("there is nothing to tune, as where: accepts no configuration");
        }
    }

    private static GlebaValue valuesOf(MapValue.Entry entry) {
        Object values = Foreign.plain(entry.value());
        if (!(values instanceof ListValue || values instanceof RangeValue)) {
            throw Errors.type("the values to try for " + Printer.brief(entry.key()) + " must be a list or a range, not "
                    + Values.describe(values));
        }
        if (((GlebaValue) values).length() == 0) {
            throw Errors.value("there are no values to try for " + Printer.brief(entry.key()));
        }
        return (GlebaValue) values;
    }

    private static GlebaError tooMany(int most, String hint) {
        return new GlebaError(ErrorKind.VALUE, "there are more than " + most + " configurations to tune", hint);
    }

    int size() {
        return chosen.size();
    }

    List<Object> keys() {
        return keys;
    }

    /** A new map, which its user may change. */
    MapValue configuration(int position) {
        return combination(chosen.get(position));
    }

    private MapValue combination(int number) {
        Object[] values = new Object[keys.size()];
        int rest = number;
        for (int i = values.length - 1; i >= 0; i--) {
            values[i] = choices.get(i).get(rest % choices.get(i).size());
            rest /= choices.get(i).size();
        }
        MapValue configuration = new MapValue();
        for (int i = 0; i < values.length; i++) {
            configuration.put(keys.get(i), values[i]);
        }
        return configuration;
    }

    /** Everything that makes this space what it is. */
    ListValue contents() {
        return ListValue.of(ListValue.copyOf(keys), ListValue.copyOf(choices), chosen.toString());
    }
}
