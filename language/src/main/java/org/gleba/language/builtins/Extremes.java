package org.gleba.language.builtins;

import java.util.Iterator;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Comparison;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Lanes;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Steps;
import org.gleba.language.values.Values;
import org.gleba.language.values.VectorValue;
import org.jspecify.annotations.Nullable;

/** {@code min} and {@code max}. The direction is -1 for the first and 1 for the second. */
final class Extremes {
    private Extremes() {}

    static Builtin make(String name, int direction) {
        return new Builtin(
                name,
                "*values, key = nil, default = nil",
                "The " + (direction < 0 ? "least" : "greatest")
                        + " of several values, or of one list's items. NaN if any is NaN."
                        + " One buffer is reduced as by its method, with axis:, and several go element by element.",
                a -> find(a, direction),
                (self, values) -> values.length == 2 ? quick(values[0], values[1], direction) : null);
    }

    static Builtin makePosition(String name, int direction) {
        return new Builtin(
                name,
                "items",
                "The position of the first " + (direction < 0 ? "least" : "greatest") + " item, or of the first NaN. "
                        + name + "(b, axis:) of a buffer is b." + name + "(axis:).",
                a -> position(a, direction));
    }

    private static Object position(Arguments arguments, int direction) {
        ListValue items = arguments.items(0);
        if (items.size() == 0) {
            throw Errors.value(arguments.function() + " needs at least one item");
        }
        int best = 0;
        for (int i = 1; i < items.size() && !(items.get(best) instanceof Double real && real.isNaN()); i++) {
            Steps.take(i);
            if (beats(items.get(i), items.get(best), direction)) {
                best = i;
            }
        }
        return (long) best;
    }

    private static @Nullable Object quick(Object a, Object b, int direction) {
        if (a instanceof Long x && b instanceof Long y) {
            return direction < 0 ? Math.min(x, y) : Math.max(x, y);
        }
        if (a instanceof Double x && b instanceof Double y) {
            return direction < 0 ? Math.min(x, y) : Math.max(x, y);
        }
        return null;
    }

    static Object pick(Object a, Object b, int direction) {
        if (a instanceof VectorValue || b instanceof VectorValue) {
            return Lanes.map(new Object[] {a, b}, false, lanes -> pick(lanes[0], lanes[1], direction));
        }
        return beats(b, a, direction) ? b : a;
    }

    private static boolean beats(Object challenger, Object best, int direction) {
        int order = Comparison.order(direction < 0 ? BinaryOperator.LESS : BinaryOperator.GREATER, challenger, best);
        return order == direction || (challenger instanceof Double real && real.isNaN());
    }

    private static Object find(Arguments arguments, int direction) {
        Object[] values = arguments.rest(0);
        if (values.length == 0) {
            throw Errors.type(arguments.function() + " needs at least 1 argument");
        }
        Iterator<Object> items = Values.iterate(values.length == 1 ? values[0] : new ListValue(values));
        if (!items.hasNext()) {
            if (arguments.given(2)) {
                return arguments.get(2);
            }
            throw Errors.value(arguments.function() + " needs at least one item");
        }
        Object best = items.next();
        Object bestKey = arguments.has(1) ? Values.call(arguments.callable(1), best) : null;
        while (items.hasNext()) {
            Object item = items.next();
            if (bestKey == null) {
                best = pick(best, item, direction);
                continue;
            }
            Object key = Values.call(arguments.get(1), item);
            if (beats(key, bestKey, direction)) {
                best = item;
                bestKey = key;
            }
        }
        return best;
    }
}
