package org.gleba.language.builtins;

import java.util.List;
import java.util.Objects;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.jspecify.annotations.Nullable;

/** The methods of maps. */
final class MapMethods {
    static final List<String> NAMES =
            List.of("keys", "values", "items", "get", "pop", "setdefault", "update", "clear", "copy");

    private MapMethods() {}

    static @Nullable Builtin make(String name) {
        return switch (name) {
            case "keys" -> new Builtin(name, "", "A list of the keys.", a -> ListValue.collect(map(a).iterate()));
            case "values" -> new Builtin(name, "", "A list of the values.", MapMethods::values);
            case "items" -> new Builtin(name, "", "A list of [key, value] lists.", a -> map(a).pairs());
            case "get" ->
                new Builtin(
                        name,
                        "key, default = nil",
                        "The value of a key, or the default if there is none.",
                        MapMethods::get);
            case "pop" ->
                new Builtin(
                        name,
                        "key, default = nil",
                        "Removes a key and gives its value. Without a default, the key must be there.",
                        MapMethods::pop);
            case "setdefault" ->
                new Builtin(
                        name, "key, default = nil", "The value of a key, which gets the default if it has none.", a -> {
                            Object value = get(a);
                            map(a).put(a.get(0), value);
                            return value;
                        });
            case "update" ->
                new Builtin(name, "other", "Sets every key of another map.", a -> {
                    map(a).putAll(a.as(0, MapValue.class, "a map"));
                    return Nil.VALUE;
                });
            case "clear" ->
                new Builtin(name, "", "Removes every key.", a -> {
                    map(a).clear();
                    return Nil.VALUE;
                });
            case "copy" ->
                new Builtin(name, "", "A new map of the same keys and values.", a -> new MapValue().putAll(map(a)));
            default -> null;
        };
    }

    private static MapValue map(Arguments arguments) {
        return arguments.self(MapValue.class);
    }

    private static Object values(Arguments arguments) {
        ListValue values = ListValue.of();
        for (MapValue.Entry entry : map(arguments).entries()) {
            values.push(entry.value());
        }
        return values;
    }

    private static Object get(Arguments arguments) {
        return Objects.requireNonNullElse(map(arguments).get(arguments.get(0)), arguments.get(1));
    }

    private static Object pop(Arguments arguments) {
        Object value = map(arguments).remove(arguments.get(0));
        if (value == null && !arguments.given(1)) {
            throw map(arguments).missing(arguments.get(0));
        }
        return value == null ? arguments.get(1) : value;
    }
}
