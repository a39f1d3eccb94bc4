package org.gleba.stdlib.capture;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Texture;
import org.gleba.interop.ir.DType;
import org.gleba.language.device.BufferValue;
import org.gleba.language.device.LocalValue;
import org.gleba.language.device.SamplerValue;
import org.gleba.language.device.TextureValue;
import org.gleba.language.excerpt.ExcerptWriter;
import org.gleba.language.runtime.Closure;
import org.gleba.language.values.BigInt;
import org.gleba.language.values.Bits;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Composite;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Strings;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** Describes a launch's arguments, and gathers the buffers and textures among them. */
final class ValueWriter {
    private final @Nullable ExcerptWriter source;
    private final List<Use<Buffer>> buffers = new ArrayList<>();
    private final List<Use<Texture>> textures = new ArrayList<>();

    /** The description still lacks where the value's memory is. */
    record Use<T>(T value, JsonObject json) {}

    /** A Gleba kernel's {@code source} gets the functions and structs that are passed to it. */
    ValueWriter(@Nullable ExcerptWriter source) {
        this.source = source;
    }

    List<Use<Buffer>> buffers() {
        return buffers;
    }

    List<Use<Texture>> textures() {
        return textures;
    }

    JsonElement write(Object given, String parameter) {
        Object value = Foreign.plain(Strings.flatten(given));
        return switch (value) {
            case Nil _ -> JsonNull.INSTANCE;
            case Boolean truth -> new JsonPrimitive(truth);
            case Long _, BigInt _ -> new JsonPrimitive(Numbers.toBig(value));
            case String text -> new JsonPrimitive(text);
            case Double real -> tagged("float", new JsonPrimitive(real.toString()));
            case ListValue list -> {
                JsonArray items = new JsonArray();
                Arrays.stream(list.toArray()).forEach(item -> items.add(write(item, parameter)));
                yield items;
            }
            case MapValue map -> {
                JsonObject members = new JsonObject();
                map.entries().forEach(entry -> members.add(Printer.str(entry.key()), write(entry.value(), parameter)));
                yield tagged("map", members);
            }
            case DTypeValue dtype -> tagged("dtype", type(dtype.type()));
            case Composite composite -> {
                JsonObject json = tagged("value", type(composite.type()));
                json.add("bits", Fields.array(Bits.leaves(composite.type(), composite)));
                yield json;
            }
            case LocalValue local -> {
                JsonObject json = tagged("local", type(local.dtype()));
                json.addProperty("count", local.count());
                yield json;
            }
            case SamplerValue sampler -> tagged("sampler", Types.write(sampler.sampling()));
            case BufferValue buffer -> buffer(buffer.buffer());
            case TextureValue texture -> {
                JsonObject json =
                        tagged("texture", type(texture.target().type().format().dtype()));
                textures.add(new Use<>(texture.target(), json));
                yield json;
            }
            case Closure _, Builtin _
            when source != null -> tagged("function", new JsonPrimitive(source.function(value, parameter)));
            default -> throw Errors.type("cannot capture '" + parameter + "', which is " + Values.describe(value));
        };
    }

    JsonObject buffer(Buffer buffer) {
        JsonObject json = tagged("buffer", type(buffer.dtype()));
        json.add("shape", Fields.array(buffer.shape()));
        if (buffer.size() > 0) {
            json.add(
                    "strides",
                    Fields.array(IntStream.range(0, buffer.rank())
                            .mapToLong(buffer::stride)
                            .toArray()));
            buffers.add(new Use<>(buffer, json));
        }
        return json;
    }

    private JsonElement type(DType type) {
        return Types.write(source == null ? type : source.type(type));
    }

    private static JsonObject tagged(String tag, JsonElement value) {
        JsonObject json = new JsonObject();
        json.add(tag, value);
        return json;
    }
}
