package org.gleba.repl.jupyter;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a JSON object that came from outside. A null counts as missing, and a wrong type is a {@link BadMessage}. */
record Fields(JsonObject json) {
    static Fields parse(String text) {
        try {
            if (JsonParser.parseString(text) instanceof JsonObject object) {
                return new Fields(object);
            }
            throw new BadMessage("its JSON is not an object");
        } catch (JsonParseException _) {
            throw new BadMessage("it is not valid JSON");
        }
    }

    String text(String key) {
        JsonPrimitive value = primitive(key, JsonPrimitive::isString, "a string");
        if (value == null) {
            throw new BadMessage("it has no '" + key + "'");
        }
        return value.getAsString();
    }

    String text(String key, String otherwise) {
        return find(key) == null ? otherwise : text(key);
    }

    boolean flag(String key, boolean otherwise) {
        JsonPrimitive value = primitive(key, JsonPrimitive::isBoolean, "a bool");
        return value == null ? otherwise : value.getAsBoolean();
    }

    int number(String key, int otherwise) {
        JsonPrimitive value = primitive(key, JsonPrimitive::isNumber, "a number");
        return value == null ? otherwise : (int) value.getAsDouble();
    }

    Fields object(String key) {
        return switch (find(key)) {
            case null -> new Fields(new JsonObject());
            case JsonObject object -> new Fields(object);
            default -> throw new BadMessage("its '" + key + "' is not an object");
        };
    }

    private @Nullable JsonPrimitive primitive(String key, Predicate<JsonPrimitive> fits, String type) {
        return switch (find(key)) {
            case null -> null;
            case JsonPrimitive value when fits.test(value) -> value;
            default -> throw new BadMessage("its '" + key + "' is not " + type);
        };
    }

    private @Nullable JsonElement find(String key) {
        JsonElement value = json.get(key);
        return value == null || value.isJsonNull() ? null : value;
    }
}
