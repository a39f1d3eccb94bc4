package org.gleba.stdlib.files;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Strings;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** The named arguments of a built-in. Nil counts as not given. */
final class Options {
    private static final int DEFAULT_RATE = 44_100;
    private static final int MAX_RATE = 10_000_000;

    private final Arguments arguments;
    private final List<String> parameters;
    private final int required;

    /** {@code parameters} are all of the built-in's, of which the first {@code required} are no options. */
    Options(Arguments arguments, List<String> parameters, int required) {
        this.arguments = arguments;
        this.parameters = parameters;
        this.required = required;
    }

    /** {@code format} reads like "a picture". */
    void allowOnly(String format, String... names) {
        List<String> allowed = List.of(names);
        for (String name : parameters.subList(required, parameters.size())) {
            if (has(name) && !allowed.contains(name)) {
                throw new GlebaError(
                        ErrorKind.TYPE,
                        "the argument '" + name + "' of " + arguments.function() + " does not apply to " + format,
                        allowed.isEmpty() ? null : "those that do are " + String.join(", ", allowed));
            }
        }
    }

    @Nullable
    Boolean flag(String name) {
        return has(name) ? arguments.bool(at(name), false) : null;
    }

    @Nullable
    DType dtype() {
        return has("dtype") ? arguments.dtype(at("dtype")) : null;
    }

    int rate() {
        double rate = arguments.real(at("rate"), DEFAULT_RATE);
        if (!(rate >= 1 && rate <= MAX_RATE) || rate != Math.rint(rate)) {
            throw arguments.wrongValue(at("rate"), "must be a whole number from 1 to " + MAX_RATE);
        }
        return (int) rate;
    }

    /** {@code expected} describes the characters that {@code valid} accepts. */
    @Nullable
    Character character(String name, Predicate<Character> valid, String expected) {
        if (!has(name)) {
            return null;
        }
        String text = arguments.string(at(name));
        if (text.length() != 1 || !valid.test(text.charAt(0))) {
            throw arguments.wrongValue(at(name), "must be " + expected);
        }
        return text.charAt(0);
    }

    boolean isList(String name) {
        Object value = arguments.get(at(name));
        return !Strings.is(value) && Values.tryIterate(value) != null;
    }

    /** The items of a list, or a lone value as the only one. */
    @Nullable
    List<Object> items(String name, Predicate<Object> valid, String expected) {
        if (!has(name)) {
            return null;
        }
        List<Object> items = new ArrayList<>();
        for (Object given :
                isList(name) ? arguments.items(at(name)).toArray() : new Object[] {arguments.get(at(name))}) {
            Object item = Strings.flatten(given);
            if (!valid.test(item)) {
                throw Errors.type("the argument '" + name + "' of " + arguments.function() + " takes " + expected
                        + ", not " + Values.describe(item));
            }
            items.add(item);
        }
        if (items.isEmpty()) {
            throw arguments.wrongValue(at(name), "cannot be an empty list");
        }
        return items;
    }

    private boolean has(String name) {
        return arguments.has(at(name));
    }

    private int at(String name) {
        return parameters.indexOf(name);
    }
}
