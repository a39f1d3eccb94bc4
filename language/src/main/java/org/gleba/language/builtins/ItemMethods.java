package org.gleba.language.builtins;

import java.util.Iterator;
import java.util.List;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Comparison;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Limits;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** The methods that lists and ranges share. */
final class ItemMethods {
    static final List<String> NAMES = List.of("map", "filter", "reduce", "join", "index", "count");

    private ItemMethods() {}

    static @Nullable Builtin make(String name) {
        return switch (name) {
            case "map" ->
                new Builtin(
                        name,
                        "f",
                        "A list of f's result for each item.",
                        a -> ItemFunctions.together(new Object[] {a.self(Object.class)}, a.callable(0)));
            case "filter" ->
                new Builtin(
                        name, "f", "A list of the items for which f is true.", a -> filter(items(a), a.callable(0)));
            case "reduce" ->
                new Builtin(
                        name,
                        "f, start = nil",
                        "Combines the items from the left, as f(result, item).",
                        ItemMethods::reduce);
            case "join" ->
                new Builtin(
                        name,
                        "separator = \"\"",
                        "The items as print shows them, with the separator between.",
                        a -> join(items(a), a.string(0, "")));
            case "index" ->
                new Builtin(
                        name, "item", "The position of the first item that is equal to this one.", a -> position(a));
            case "count" -> new Builtin(name, "item", "How many items are equal to this one.", ItemMethods::count);
            default -> null;
        };
    }

    private static Iterator<Object> items(Arguments arguments) {
        return Values.iterate(arguments.self(Object.class));
    }

    static ListValue filter(Iterator<Object> items, Object function) {
        ListValue kept = ListValue.of();
        while (items.hasNext()) {
            Object item = items.next();
            if (Values.truth(Values.call(function, item))) {
                kept.push(item);
            }
        }
        return kept;
    }

    private static Object reduce(Arguments arguments) {
        Object function = arguments.callable(0);
        Iterator<Object> items = items(arguments);
        if (!arguments.given(1) && !items.hasNext()) {
            throw Errors.value("reduce needs an item or a start");
        }
        Object result = arguments.given(1) ? arguments.get(1) : items.next();
        while (items.hasNext()) {
            result = Values.call(function, result, items.next());
        }
        return result;
    }

    static String join(Iterator<Object> items, String separator) {
        StringBuilder text = new StringBuilder();
        while (items.hasNext()) {
            String piece = Printer.str(items.next());
            Limits.stringLength((double) text.length() + piece.length());
            text.append(piece).append(items.hasNext() ? separator : "");
        }
        return text.toString();
    }

    /** Where the first argument is among the receiver's items. */
    static long position(Arguments arguments) {
        Iterator<Object> items = items(arguments);
        for (long position = 0; items.hasNext(); position++) {
            if (Comparison.equal(items.next(), arguments.get(0))) {
                return position;
            }
        }
        throw Errors.value(
                Printer.brief(arguments.get(0)) + " is not in the " + Values.typeName(arguments.self(Object.class)));
    }

    private static Object count(Arguments arguments) {
        long count = 0;
        for (Iterator<Object> items = items(arguments); items.hasNext(); ) {
            count += Comparison.equal(items.next(), arguments.get(0)) ? 1 : 0;
        }
        return count;
    }
}
