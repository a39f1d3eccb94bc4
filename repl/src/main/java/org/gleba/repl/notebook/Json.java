package org.gleba.repl.notebook;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a notebook's JSON that may be missing. */
final class Json {
    private Json() {}

    /** Empty unless the member is an object. */
    static JsonObject object(JsonObject owner, String name) {
        return owner.get(name) instanceof JsonObject member ? member : new JsonObject();
    }

    /** Empty unless the member is text. */
    static String string(JsonObject owner, String name) {
        return Objects.requireNonNullElse(text(owner.get(name)), "");
    }

    /** A string, or a list of its pieces; null for anything else. */
    static @Nullable String text(@Nullable JsonElement element) {
        if (element instanceof JsonArray pieces) {
            StringBuilder text = new StringBuilder();
            for (JsonElement piece : pieces) {
                if (!isString(piece)) {
                    return null;
                }
                text.append(piece.getAsString());
            }
            return text.toString();
        }
        return element != null && isString(element) ? element.getAsString() : null;
    }

    static boolean isString(JsonElement element) {
        return element instanceof JsonPrimitive primitive && primitive.isString();
    }
}
