package org.gleba.stdlib.capture;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Footprints;
import org.gleba.interop.ir.DType;
import org.gleba.language.device.BufferValue;
import org.gleba.language.device.SamplerValue;
import org.gleba.language.device.Session;
import org.gleba.language.device.TextureValue;
import org.gleba.language.excerpt.Excerpt;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.BigInt;
import org.gleba.language.values.Bits;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** Makes again the values that {@link ValueWriter} described. */
final class ValueReader {
    private final List<Region> regions;
    private final @Nullable Excerpt source;
    private final List<Operand> operands = new ArrayList<>();

    /** A view of a region's bytes, under the name that messages give it. */
    record Operand(String subject, Region region, UnaryOperator<Buffer> view) {}

    ValueReader(List<Region> regions, @Nullable Excerpt source) {
        this.regions = regions;
        this.source = source;
    }

    /** The buffers and textures that were read so far. */
    List<Operand> operands() {
        return operands;
    }

    Object read(JsonElement json, String subject) {
        return switch (json) {
            case JsonPrimitive plain when plain.isBoolean() -> plain.getAsBoolean();
            case JsonPrimitive plain when plain.isString() -> plain.getAsString();
            case JsonPrimitive plain -> BigInt.of(Fields.integer(plain));
            case JsonArray items ->
                ListValue.copyOf(
                        items.asList().stream().map(item -> read(item, subject)).toList());
            case JsonObject object -> tagged(new Fields(object), subject);
            default -> Nil.VALUE;
        };
    }

    private Object tagged(Fields json, String subject) {
        if (json.has("buffer")) {
            return new BufferValue(Session.current(), buffer(json, subject));
        } else if (json.has("texture")) {
            Region region = json.pick("memory", regions);
            operands.add(new Operand(subject, region, UnaryOperator.identity()));
            return new TextureValue(Session.current(), region.texture(), false);
        } else if (json.has("float")) {
            return real(json.text("float"));
        } else if (json.has("dtype")) {
            return new DTypeValue(Types.read(json.get("dtype")));
        } else if (json.has("value")) {
            return composite(Types.read(json.get("value")), json.longs("bits"));
        } else if (json.has("local")) {
            Object local =
                    Objects.requireNonNull(GlebaContext.current().builtins().member("local"));
            return Values.call(
                    local, new DTypeValue(Types.read(json.get("local"))), json.count("count", Integer.MAX_VALUE));
        } else if (json.has("sampler")) {
            return new SamplerValue(Types.readSampling(json.object("sampler")));
        } else if (json.has("function")) {
            Object function = source == null ? null : source.function(json.text("function"));
            if (function == null) {
                throw new GlebaError(
                        ErrorKind.NAME, "there is no function '" + json.text("function") + "' for " + subject);
            }
            return function;
        }
        Fields members = json.object("map");
        MapValue map = new MapValue();
        members.names().forEach(name -> map.put(name, read(members.get(name), subject)));
        return map;
    }

    private static double real(String text) {
        try {
            return Double.parseDouble(text);
        } catch (NumberFormatException _) {
            throw Fields.wrong("a float");
        }
    }

    private static Object composite(DType type, long[] bits) {
        if (bits.length != type.leaves().size()) {
            throw Fields.wrong("a number for each part of a value");
        }
        return Bits.decode(type, bits, 0);
    }

    private Buffer buffer(Fields json, String subject) {
        DType dtype = Types.read(json.get("buffer"));
        long[] shape = json.longs("shape");
        if (Arrays.stream(shape).anyMatch(extent -> extent == 0)) {
            return Buffer.allocate(Session.current().context(), dtype, shape);
        }
        long[] strides = json.longs("strides");
        long offset = json.count("offset", Long.MAX_VALUE);
        Region region = json.pick("memory", regions);
        UnaryOperator<Buffer> view = bytes -> {
            Buffer made = Footprints.view(bytes, dtype, shape, strides, offset);
            if (made == null) {
                throw new Damage(subject + " does not fit its memory");
            }
            return made;
        };
        operands.add(new Operand(subject, region, view));
        return view.apply(region.bytes());
    }
}
