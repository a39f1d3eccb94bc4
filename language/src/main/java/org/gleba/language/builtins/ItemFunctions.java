package org.gleba.language.builtins;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Errors;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Operators;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** The functions that go through items. Those that give several give a new list. */
public final class ItemFunctions implements BuiltinPart {
    @Override
    public List<String> names() {
        return List.of(
                "min",
                "max",
                "argmin",
                "argmax",
                "sum",
                "prod",
                "mean",
                "any",
                "all",
                "list",
                "sorted",
                "reversed",
                "enumerate",
                "zip",
                "map",
                "filter");
    }

    @Override
    public @Nullable Object make(String name) {
        return switch (name) {
            case "min" -> Extremes.make(name, -1);
            case "max" -> Extremes.make(name, 1);
            case "argmin" -> Extremes.makePosition(name, -1);
            case "argmax" -> Extremes.makePosition(name, 1);
            case "prod" ->
                new Builtin(
                        name,
                        "items",
                        "The product of the items. prod(b, axis:) of a buffer is b.prod(axis:).",
                        ItemFunctions::product);
            case "mean" ->
                new Builtin(
                        name,
                        "items",
                        "The mean of the items. mean(b, axis:) of a buffer is b.mean(axis:).",
                        ItemFunctions::mean);
            case "sum" ->
                new Builtin(
                        name,
                        "items, start = 0",
                        "The sum of the items. sum(b, axis:) of a buffer is b.sum(axis:).",
                        a -> sum(a.iterator(0), a.given(1) ? a.get(1) : (Object) 0L));
            case "any" ->
                new Builtin(
                        name,
                        "items",
                        "Whether some item is true. any(b, axis:) of a buffer is b.any(axis:).",
                        a -> has(a.iterator(0), true));
            case "all" ->
                new Builtin(
                        name,
                        "items",
                        "Whether every item is true. all(b, axis:) of a buffer is b.all(axis:).",
                        a -> !has(a.iterator(0), false));
            case "list" ->
                new Builtin(
                        name, "items = []", "A new list of the items.", a -> a.given(0) ? a.items(0) : ListValue.of());
            case "sorted" ->
                new Builtin(
                        name,
                        "items, *, key = nil, reverse = false",
                        "The items in order. Equal ones keep theirs.",
                        a -> new ListValue(Sorting.sorted(a.items(0), a, 1)));
            case "reversed" ->
                new Builtin(name, "items", "The items from last to first.", a -> ListMethods.reverse(a.items(0)));
            case "enumerate" ->
                new Builtin(name, "items, start = 0", "Each item as [position, item].", ItemFunctions::enumerate);
            case "zip" ->
                new Builtin(
                        name,
                        "*lists",
                        "The first items together, then the second, up to the end of the shortest.",
                        a -> together(a.rest(0), null));
            case "map" ->
                new Builtin(
                        name,
                        "f, *lists",
                        "The results of f on the items, with one argument from each list. With buffers, f runs on the"
                                + " device for each element, with broadcasting.",
                        a -> together(a.rest(1), a.callable(0)));
            case "filter" ->
                new Builtin(
                        name,
                        "f, items",
                        "The items for which f is true.",
                        a -> ItemMethods.filter(a.iterator(1), a.callable(0)));
            default -> null;
        };
    }

    /** Floats are summed with Neumaier's compensation, as Python's are. */
    private static Object sum(Iterator<Object> items, Object start) {
        Object total = start;
        double lost = 0;
        while (items.hasNext()) {
            Object item = items.next();
            if (total instanceof Double a && item instanceof Double b) {
                double sum = a + b;
                lost += Math.abs(a) >= Math.abs(b) ? (a - sum) + b : (b - sum) + a;
                total = sum;
            } else {
                total = Operators.binary(BinaryOperator.ADD, total, item);
            }
        }
        return lost != 0 && Double.isFinite(lost) ? Operators.binary(BinaryOperator.ADD, total, lost) : total;
    }

    private static Object product(Arguments arguments) {
        Object product = 1L;
        for (Iterator<Object> items = arguments.iterator(0); items.hasNext(); ) {
            product = Operators.binary(BinaryOperator.MULTIPLY, product, items.next());
        }
        return product;
    }

    private static Object mean(Arguments arguments) {
        ListValue items = arguments.items(0);
        if (items.size() == 0) {
            throw Errors.value("mean needs at least one item");
        }
        return Operators.binary(BinaryOperator.DIVIDE, sum(Values.iterate(items), 0L), (long) items.size());
    }

    private static boolean has(Iterator<Object> items, boolean wanted) {
        while (items.hasNext()) {
            if (Values.truth(items.next()) == wanted) {
                return true;
            }
        }
        return false;
    }

    private static Object enumerate(Arguments arguments) {
        Object start = arguments.integer(1, 0);
        ListValue items = arguments.items(0);
        for (int i = 0; i < items.size(); i++) {
            items.set(i, ListValue.of(Operators.binary(BinaryOperator.ADD, start, (long) i), items.get(i)));
        }
        return items;
    }

    /** Each row of items becomes a list, or the function's result. */
    static ListValue together(Object[] lists, @Nullable Object function) {
        List<Iterator<Object>> sources = new ArrayList<>();
        for (Object list : lists) {
            sources.add(Values.iterate(list));
        }
        ListValue results = ListValue.of();
        while (!sources.isEmpty()) {
            Object[] row = new Object[lists.length];
            for (int i = 0; i < row.length; i++) {
                if (!sources.get(i).hasNext()) {
                    return results;
                }
                row[i] = sources.get(i).next();
            }
            results.push(function == null ? new ListValue(row) : Values.call(function, row));
        }
        return results;
    }
}
