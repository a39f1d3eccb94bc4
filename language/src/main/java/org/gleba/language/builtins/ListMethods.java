package org.gleba.language.builtins;

import java.util.List;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Errors;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Slice;
import org.jspecify.annotations.Nullable;

/** The methods of lists. As in Python, those that change the list give nil. */
final class ListMethods {
    static final List<String> NAMES =
            List.of("push", "append", "pop", "insert", "remove", "extend", "clear", "copy", "reverse", "sort");

    private ListMethods() {}

    static @Nullable Builtin make(String name) {
        return switch (name) {
            case "push", "append" ->
                new Builtin(
                        name,
                        "item",
                        "Adds an item at the end.",
                        a -> push(list(a), a.get(0)),
                        (self, values) -> push((ListValue) self, values[0]));
            case "pop" -> new Builtin(name, "position = -1", "Removes an item and gives it.", ListMethods::pop);
            case "insert" ->
                new Builtin(name, "position, item", "Adds an item before a position.", ListMethods::insert);
            case "remove" ->
                new Builtin(
                        name,
                        "item",
                        "Removes the first item that is equal to this one.",
                        a -> splice(list(a), (int) ItemMethods.position(a), 1));
            case "extend" ->
                new Builtin(
                        name,
                        "items",
                        "Adds items at the end.",
                        a -> splice(list(a), Integer.MAX_VALUE, 0, a.items(0).toArray()));
            case "clear" -> new Builtin(name, "", "Removes every item.", a -> splice(list(a), 0, list(a).size()));
            case "copy" ->
                new Builtin(name, "", "A new list of the same items.", a -> new ListValue(list(a).toArray()));
            case "reverse" ->
                new Builtin(name, "", "Turns the list round.", a -> {
                    reverse(list(a));
                    return Nil.VALUE;
                });
            case "sort" ->
                new Builtin(
                        name, "key = nil, reverse = false", "Puts the items in order. Equal ones keep theirs.", a -> {
                            Object[] sorted = Sorting.sorted(list(a), a, 0);
                            return splice(list(a), 0, list(a).size(), sorted);
                        });
            default -> ItemMethods.make(name);
        };
    }

    private static ListValue list(Arguments arguments) {
        return arguments.self(ListValue.class);
    }

    private static Object push(ListValue list, Object item) {
        list.push(item);
        return Nil.VALUE;
    }

    private static Object splice(ListValue list, int start, int count, Object... replacement) {
        list.splice(start, count, replacement);
        return Nil.VALUE;
    }

    private static Object pop(Arguments arguments) {
        ListValue list = list(arguments);
        Object subscript = arguments.has(0) ? Numbers.readIfInt(arguments.get(0)) : -1L;
        synchronized (list) {
            if (list.size() == 0) {
                throw Errors.index("cannot pop from an empty list");
            }
            int position = (int) Slice.position(subscript, list.size(), list);
            Object item = list.get(position);
            list.splice(position, 1);
            return item;
        }
    }

    private static Object insert(Arguments arguments) {
        ListValue list = list(arguments);
        long position = arguments.integer(0);
        int size = list.size();
        return splice(list, Math.clamp(position < 0 ? position + size : position, 0, size), 0, arguments.get(1));
    }

    static ListValue reverse(ListValue list) {
        Object[] items = list.toArray();
        for (int i = 0; i < items.length; i++) {
            list.set(i, items[items.length - 1 - i]);
        }
        return list;
    }
}
