package org.gleba.language.device;

import java.lang.foreign.MemorySegment;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ShaderParameter;
import org.gleba.interop.foreign.ShaderType;
import org.gleba.interop.gpu.Buffer;
import org.gleba.language.hostdata.RawBits;
import org.gleba.language.values.Bits;
import org.gleba.language.values.Composite;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.NearNames;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Printer;
import org.gleba.language.values.RangeValue;
import org.gleba.language.values.StructValue;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** Turns a script's values into the bytes of a shader's uniforms. A matrix is given by its rows, as NumPy has it. */
public final class UniformValues {
    private final MemorySegment bytes;
    private final String subject;

    private UniformValues(ShaderType type, String subject) {
        this.subject = subject;
        bytes = MemorySegment.ofArray(new long[(int) Math.ceilDiv(type.size(), Long.BYTES)]);
    }

    /** Gives whole words on the Java heap. {@code subject} names the uniform in an error. */
    public static MemorySegment encode(ShaderType type, Object value, String subject) {
        UniformValues encoder = new UniformValues(type, subject);
        encoder.put(type, 0, value, "");
        return encoder.bytes;
    }

    /**
     * Finds the parameter for each key. A list stands for the parts of an array of samplers, images or blocks, and the
     * members of a uniform block may be given one by one.
     */
    public static Map<ShaderParameter, Object> match(List<ShaderParameter> parameters, MapValue given) {
        return new UniformNames(parameters).match(given);
    }

    /** {@code path} says which part of the uniform this is. */
    private void put(ShaderType type, long at, Object given, String path) {
        Object value = given instanceof BufferValue buffer ? read(type, buffer, path) : Foreign.plain(given);
        if (type instanceof ShaderType.Numeric one && one.count() == 1) {
            putNumber(one, at, value, path);
        } else if (type instanceof ShaderType.Struct struct && value instanceof MapValue map) {
            putFields(struct, at, map, path);
        } else if (type instanceof ShaderType.Struct struct && isBareMember(struct, value)) {
            ShaderType.Field only = struct.fields().getFirst();
            put(only.type(), at + only.offset(), value, path);
        } else {
            putSequence(type, at, value, path);
        }
    }

    private static boolean isBareMember(ShaderType.Struct struct, Object value) {
        return struct.fields().size() == 1 && !(value instanceof StructValue);
    }

    private Object read(ShaderType type, BufferValue holder, String path) {
        Buffer buffer = holder.unchecked();
        if (buffer.isClosed()) {
            throw buffer.closedError(subject);
        }
        long numbers = buffer.size() * buffer.dtype().leaves().size();
        if (numbers != type.count()) {
            throw mismatch(type, "a buffer of " + Errors.count(numbers, "number"), path);
        }
        boolean single = buffer.size() == 1 && !(type instanceof ShaderType.Array);
        return single ? HostReads.item(buffer) : HostReads.nested(buffer);
    }

    private void putNumber(ShaderType.Numeric type, long at, Object value, String path) {
        if (Numbers.of(value) == null) {
            throw mismatch(type, Values.describe(value), path);
        }
        try {
            RawBits.write(type.stored(), bytes, at, Bits.encode(type.scalar(), value));
        } catch (GlebaError refusal) {
            throw new GlebaError(refusal.kind(), named(path) + ": " + refusal.getMessage(), refusal.hint());
        }
    }

    private void putFields(ShaderType.Struct struct, long at, MapValue map, String path) {
        for (MapValue.Entry entry : map.entries()) {
            String name = Printer.str(entry.key());
            if (struct.field(name) == null) {
                String near = NearNames.hint(name, struct.fieldNames());
                throw new GlebaError(
                        ErrorKind.NAME,
                        named(path) + " has no member '" + name + "'",
                        near != null ? near : "it is " + struct.body());
            }
        }
        for (ShaderType.Field field : struct.fields()) {
            Object value = map.get(field.name());
            if (value == null) {
                throw new GlebaError(
                        ErrorKind.TYPE,
                        named(path) + " lacks its member '" + field.name() + "'",
                        "it is " + struct.body());
            }
            put(field.type(), at + field.offset(), value, path + "." + field.name());
        }
    }

    /** Takes an item for each part, or else all the numbers in one row. */
    private void putSequence(ShaderType type, long at, Object given, String path) {
        Object value = given instanceof Composite whole ? whole.toNested() : given;
        if (!(value instanceof ListValue || value instanceof RangeValue)) {
            throw mismatch(type, Values.describe(given), path);
        }
        long length = ((GlebaValue) value).length();
        Iterator<Object> items = Values.iterate(value);
        if (length == parts(type)) {
            for (int i = 0; i < length; i++) {
                Part part = part(type, i);
                put(part.type(), at + part.offset(), items.next(), path + part.step(i));
            }
        } else if (length == type.count()) {
            putFlat(type, at, items, path);
        } else {
            throw mismatch(type, given instanceof Composite ? Values.describe(given) : "a list of " + length, path);
        }
    }

    private void putFlat(ShaderType type, long at, Iterator<Object> numbers, String path) {
        if (type instanceof ShaderType.Numeric one && one.count() == 1) {
            put(one, at, numbers.next(), path);
            return;
        }
        for (int i = 0; i < parts(type); i++) {
            Part part = part(type, i);
            putFlat(part.type(), at + part.offset(), numbers, path + part.step(i));
        }
    }

    /** A field, an element, a matrix's row or a vector's lane. */
    private record Part(
            ShaderType type, long offset, @Nullable String field) {
        String step(int index) {
            return field == null ? "[" + index + "]" : "." + field;
        }
    }

    private static int parts(ShaderType type) {
        return switch (type) {
            case ShaderType.Numeric numeric -> numeric.rows();
            case ShaderType.Array array -> array.length();
            case ShaderType.Struct struct -> struct.fields().size();
            case ShaderType.Opaque _ -> 0;
        };
    }

    private static Part part(ShaderType type, int index) {
        if (type instanceof ShaderType.Struct struct) {
            ShaderType.Field field = struct.fields().get(index);
            return new Part(field.type(), field.offset(), field.name());
        } else if (type instanceof ShaderType.Array array) {
            return new Part(array.element(), index * array.stride(), null);
        }
        ShaderType.Numeric numeric = (ShaderType.Numeric) type;
        return new Part(numeric.row(), numeric.offset(index, 0), null);
    }

    private GlebaError mismatch(ShaderType type, String given, String path) {
        String hint = switch (type) {
            case ShaderType.Numeric matrix
            when matrix.columns() > 1 ->
                "give " + matrix.rows() + " rows of " + matrix.columns() + " numbers, as lists or a buffer";
            case ShaderType.Numeric vector when vector.rows() > 1 -> "give a list of " + vector.rows() + " numbers";
            case ShaderType.Array array -> "give a list of " + Errors.count(array.length(), "item");
            case ShaderType.Struct struct -> "give a map, a struct or a list for " + struct.body();
            default -> null;
        };
        return new GlebaError(ErrorKind.TYPE, named(path) + " must be " + type + ", not " + given, hint);
    }

    private String named(String path) {
        return path.isEmpty() ? subject : path + " of " + subject;
    }
}
