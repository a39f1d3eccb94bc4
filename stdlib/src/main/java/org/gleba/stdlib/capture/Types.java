package org.gleba.stdlib.capture;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.StructType;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.DTypeValue;

/** Dtypes and the settings of samplers, to and from the manifest. */
final class Types {
    private Types() {}

    static JsonElement write(DType type) {
        if (!(type instanceof StructType struct)) {
            return new JsonPrimitive(type.toString());
        }
        JsonObject fields = new JsonObject();
        struct.fields().forEach(field -> fields.add(field.name(), write(field.type())));
        JsonObject json = new JsonObject();
        json.addProperty("struct", struct.name());
        json.add("fields", fields);
        return json;
    }

    static DType read(JsonElement json) {
        if (json.isJsonPrimitive()) {
            String name = Fields.text(json);
            if (GlebaContext.current().builtins().member(name) instanceof DTypeValue dtype) {
                return dtype.type();
            }
            throw Fields.wrong("a dtype");
        }
        Fields struct = Fields.of(json);
        Fields fields = struct.object("fields");
        SequencedMap<String, DType> members = new LinkedHashMap<>();
        fields.names().forEach(name -> members.put(name, read(fields.get(name))));
        try {
            return StructType.of(struct.text("struct"), members);
        } catch (GlebaError _) {
            throw Fields.wrong("a dtype");
        }
    }

    static JsonObject write(Sampling sampling) {
        JsonObject json = new JsonObject();
        json.addProperty("linear", sampling.linear());
        json.add(
                "wrap",
                Fields.array(sampling.wraps().stream().map(Object::toString).toList()));
        json.addProperty("normalized", sampling.normalized());
        return json;
    }

    static Sampling readSampling(Fields json) {
        List<Sampling.Wrap> wraps = json.texts("wrap").stream()
                .map(name -> named(Sampling.Wrap.values(), name))
                .toList();
        if (wraps.isEmpty() || wraps.size() > 3) {
            throw Fields.wrong("a wrap for each axis");
        }
        return new Sampling(json.flag("linear"), wraps, json.flag("normalized"));
    }

    static <T extends Enum<T>> T named(T[] choices, String name) {
        return Arrays.stream(choices)
                .filter(choice -> choice.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Fields.wrong("a known name"));
    }
}
