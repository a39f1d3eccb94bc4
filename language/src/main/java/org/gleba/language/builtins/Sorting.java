package org.gleba.language.builtins;

import java.util.Arrays;
import java.util.Comparator;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Comparison;
import org.gleba.language.values.Errors;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Steps;
import org.gleba.language.values.Values;

/** Stable sorting. NaN comes last, as in NumPy. */
final class Sorting {
    private long comparisons;

    private Sorting() {}

    private record Keyed(Object key, Object item) {}

    /** The arguments {@code key} and {@code reverse} start at {@code options}. */
    static Object[] sorted(ListValue list, Arguments arguments, int options) {
        Object keyFunction = arguments.has(options) ? arguments.callable(options) : null;
        Comparator<Keyed> order = new Sorting()::compare;
        Object[] items = list.toArray();
        Keyed[] keyed = new Keyed[items.length];
        for (int i = 0; i < items.length; i++) {
            keyed[i] = new Keyed(keyFunction == null ? items[i] : Values.call(keyFunction, items[i]), items[i]);
        }
        try {
            Arrays.sort(keyed, arguments.bool(options + 1, false) ? order.reversed() : order);
        } catch (IllegalArgumentException e) {
            throw Errors.value("these items have no consistent order");
        }
        for (int i = 0; i < items.length; i++) {
            items[i] = keyed[i].item;
        }
        return items;
    }

    private int compare(Keyed a, Keyed b) {
        Steps.take(comparisons++);
        int order = Comparison.order(BinaryOperator.LESS, a.key, b.key);
        return order == Numbers.UNORDERED ? Boolean.compare(isNan(a.key), isNan(b.key)) : order;
    }

    private static boolean isNan(Object value) {
        return value instanceof Double real && real.isNaN();
    }
}
