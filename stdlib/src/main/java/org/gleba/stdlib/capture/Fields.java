package org.gleba.stdlib.capture;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** An object in the manifest. A member that is missing or of the wrong kind is {@link Damage}. */
record Fields(JsonObject json) {
    static Fields of(JsonElement element) {
        if (element instanceof JsonObject object) {
            return new Fields(object);
        }
        throw wrong("an object");
    }

    static Damage wrong(String wanted) {
        return new Damage("its manifest lacks " + wanted + " where one belongs");
    }

    static String text(JsonElement element) {
        if (element instanceof JsonPrimitive primitive && primitive.isString()) {
            return primitive.getAsString();
        }
        throw wrong("a string");
    }

    static BigInteger integer(JsonElement element) {
        try {
            if (element instanceof JsonPrimitive primitive && primitive.isNumber()) {
                return new BigInteger(primitive.getAsString());
            }
            throw wrong("an integer");
        } catch (NumberFormatException _) {
            throw wrong("an integer");
        }
    }

    static List<JsonElement> items(JsonElement element) {
        if (element instanceof JsonArray array) {
            return array.asList();
        }
        throw wrong("a list");
    }

    static JsonArray array(Iterable<String> texts) {
        JsonArray array = new JsonArray();
        texts.forEach(array::add);
        return array;
    }

    static JsonArray array(long[] numbers) {
        JsonArray array = new JsonArray();
        Arrays.stream(numbers).forEach(array::add);
        return array;
    }

    boolean has(String name) {
        return json.has(name);
    }

    Set<String> names() {
        return json.keySet();
    }

    JsonElement get(String name) {
        JsonElement member = json.get(name);
        if (member == null) {
            throw wrong("a member '" + name + "'");
        }
        return member;
    }

    Fields object(String name) {
        return of(get(name));
    }

    String text(String name) {
        return text(get(name));
    }

    boolean flag(String name) {
        if (get(name) instanceof JsonPrimitive primitive && primitive.isBoolean()) {
            return primitive.getAsBoolean();
        }
        throw wrong("a bool");
    }

    /** From 0 to {@code most}. */
    long count(String name, long most) {
        BigInteger value = integer(get(name));
        if (value.signum() < 0 || value.compareTo(BigInteger.valueOf(most)) > 0) {
            throw new Damage("its manifest has a '" + name + "' that is out of range");
        }
        return value.longValue();
    }

    /** The item that the member numbers. */
    <T> T pick(String name, List<T> items) {
        return items.get((int) count(name, items.size() - 1L));
    }

    List<Fields> objects(String name) {
        return items(get(name)).stream().map(Fields::of).toList();
    }

    List<String> texts(String name) {
        return items(get(name)).stream().map(Fields::text).toList();
    }

    long[] longs(String name) {
        List<BigInteger> values = items(get(name)).stream().map(Fields::integer).toList();
        if (values.stream().anyMatch(value -> value.bitLength() >= Long.SIZE)) {
            throw wrong("an integer of 64 bits");
        }
        return values.stream().mapToLong(BigInteger::longValue).toArray();
    }
}
