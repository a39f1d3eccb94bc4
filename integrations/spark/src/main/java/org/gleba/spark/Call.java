package org.gleba.spark;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A script's function, and the named arguments that follow the batch. */
record Call(Script script, String function, Map<String, Object> arguments) implements Serializable {
    Call {
        Objects.requireNonNull(function, "the function's name");
    }

    Call with(String name, @Nullable Object value) {
        if (name.isEmpty() || name.contains(",")) {
            throw new IllegalArgumentException("'" + name + "' is not the name of a parameter");
        }
        Map<String, Object> more = new LinkedHashMap<>(arguments);
        more.put(name, copy(name, value));
        return new Call(script, function, more);
    }

    private static Object copy(String name, @Nullable Object value) {
        if (value == null) {
            throw refusal(name, "null");
        }
        return switch (value) {
            case Boolean _, Byte _, Short _, Integer _, Long _, Float _, Double _, String _ -> value;
            case boolean[] array -> array.clone();
            case byte[] array -> array.clone();
            case short[] array -> array.clone();
            case int[] array -> array.clone();
            case long[] array -> array.clone();
            case float[] array -> array.clone();
            case double[] array -> array.clone();
            case List<?> items -> items.stream().map(item -> copy(name, item)).toList();
            default -> throw refusal(name, "a " + value.getClass().getTypeName());
        };
    }

    private static IllegalArgumentException refusal(String name, String given) {
        return new IllegalArgumentException("the argument '" + name + "' cannot hold " + given
                + "; pass a boolean, a number, a string, an array of primitives or a java.util.List");
    }
}
