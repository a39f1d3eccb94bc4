package org.gleba.language.hostdata;

import com.oracle.truffle.api.TruffleLanguage.Env;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.hostdata.HostArray.Kind;
import org.gleba.language.values.Errors;
import org.jspecify.annotations.Nullable;

/** Recognises other languages' arrays of bytes and numbers, by what they say about themselves. */
final class GuestArrays {
    private static final InteropLibrary INTEROP = InteropLibrary.getUncached();
    /** The member by which an array of CPython's gives its memory, described much as a memoryview is. */
    private static final String DESCRIPTION = "$memory";

    private static final int MOST_ANCESTORS = 16;
    private static final Map<String, Scalar> TYPED_ARRAYS = Map.ofEntries(
            Map.entry("Int8Array", Scalar.I8),
            Map.entry("Uint8Array", Scalar.U8),
            Map.entry("Uint8ClampedArray", Scalar.U8),
            Map.entry("Int16Array", Scalar.I16),
            Map.entry("Uint16Array", Scalar.U16),
            Map.entry("Int32Array", Scalar.I32),
            Map.entry("Uint32Array", Scalar.U32),
            Map.entry("BigInt64Array", Scalar.I64),
            Map.entry("BigUint64Array", Scalar.U64),
            Map.entry("Float16Array", Scalar.F16),
            Map.entry("Float32Array", Scalar.F32),
            Map.entry("Float64Array", Scalar.F64));

    private final Env env;
    private final String subject;

    private GuestArrays(Env env, String subject) {
        this.env = env;
        this.subject = subject;
    }

    static @Nullable HostArray find(Env env, Object value, String subject) {
        try {
            return new GuestArrays(env, subject).recognise(value);
        } catch (InteropException | AbstractTruffleException e) {
            throw GuestMemory.refusal(subject, e);
        }
    }

    private @Nullable HostArray recognise(Object value) throws InteropException {
        String name = typeName(value);
        if (INTEROP.isMemberReadable(value, DESCRIPTION)) {
            return described(INTEROP.readMember(value, DESCRIPTION));
        } else if (name.equals("memoryview")) {
            return memoryView(value);
        } else if (!INTEROP.hasBufferElements(value)) {
            Scalar type = TYPED_ARRAYS.get(name);
            boolean isView = (type != null || name.equals("DataView")) && INTEROP.isMemberReadable(value, "buffer");
            return isView ? window(value, type) : null;
        }
        long bytes = INTEROP.getBufferSize(value);
        if (INTEROP.isMemberReadable(value, "byteLength")) {
            return flat(null, bytes, arrayBuffer(value, 0));
        }
        Scalar type = INTEROP.isMemberReadable(value, "typecode") ? pythonType(value, "typecode") : null;
        if (type == null && INTEROP.hasArrayElements(value) && INTEROP.getArraySize(value) != bytes) {
            // Its items are not bytes, and only reading them tells what they are.
            return null;
        }
        return flat(type, bytes, PythonMemory.of(env, value, subject));
    }

    /** For a subclass of a typed array, the name of that. */
    private static String typeName(Object value) throws InteropException {
        if (!INTEROP.hasMetaObject(value)) {
            return "";
        }
        Object type = INTEROP.getMetaObject(value);
        String name = INTEROP.asString(INTEROP.getMetaSimpleName(type));
        int ancestors = INTEROP.isMemberReadable(value, "BYTES_PER_ELEMENT") ? MOST_ANCESTORS : 0;
        for (;
                ancestors > 0 && !TYPED_ARRAYS.containsKey(name) && INTEROP.isMemberReadable(type, "__proto__");
                ancestors--) {
            type = INTEROP.readMember(type, "__proto__");
            name = INTEROP.isMetaObject(type) ? INTEROP.asString(INTEROP.getMetaSimpleName(type)) : "";
        }
        return name;
    }

    /** A typed array or a DataView. */
    private HostArray window(Object view, @Nullable Scalar type) throws InteropException {
        Object buffer = INTEROP.readMember(view, "buffer");
        requireAttached(buffer);
        long offset = number(view, "byteOffset");
        long bytes = number(view, "byteLength");
        if (offset < 0 || bytes < 0 || bytes > INTEROP.getBufferSize(buffer) - offset) {
            throw Errors.value(subject + " lies outside its ArrayBuffer");
        }
        return flat(type, bytes, arrayBuffer(buffer, offset));
    }

    private HostArray.Storage arrayBuffer(Object buffer, long offset) throws InteropException {
        requireAttached(buffer);
        MemorySegment memory = ArrayBuffers.memoryOf(buffer);
        return memory == null || offset > memory.byteSize()
                ? new GuestMemory(buffer, offset, subject)
                : new JavaMemory(memory.asSlice(offset), false, subject);
    }

    private void requireAttached(Object buffer) throws InteropException {
        if (INTEROP.isMemberReadable(buffer, "detached") && INTEROP.asBoolean(INTEROP.readMember(buffer, "detached"))) {
            throw new GlebaError(ErrorKind.VALUE, subject + " is detached", "its ArrayBuffer was transferred");
        }
    }

    private HostArray memoryView(Object view) throws InteropException {
        long[] shape = shapeOf(view);
        Scalar type = pythonType(view, "format");
        boolean dense = INTEROP.asBoolean(INTEROP.readMember(view, "c_contiguous"));
        HostArray.Storage storage = dense ? PythonMemory.of(env, view, subject) : new SpacedView(view, subject);
        return new HostArray(subject, type, type == Scalar.U8 ? Kind.RAW : Kind.TYPED, shape, storage);
    }

    private @Nullable HostArray described(Object description) throws InteropException {
        Object memory = INTEROP.readMember(description, "segment");
        if (!env.isHostObject(memory) || !(env.asHostObject(memory) instanceof MemorySegment segment)) {
            return null;
        }
        HostPolicy.requireBuffers(env, subject);
        Kind kind = INTEROP.asBoolean(INTEROP.readMember(description, "raw")) ? Kind.RAW : Kind.TYPED;
        HostArray.Storage storage = new JavaMemory(segment, false, subject);
        return new HostArray(subject, pythonType(description, "format"), kind, shapeOf(description), storage);
    }

    private static long[] shapeOf(Object array) throws InteropException {
        Object extents = INTEROP.readMember(array, "shape");
        long[] shape = new long[(int) INTEROP.getArraySize(extents)];
        for (int axis = 0; axis < shape.length; axis++) {
            shape[axis] = INTEROP.asLong(INTEROP.readArrayElement(extents, axis));
        }
        return shape;
    }

    /** The type for a code of Python's struct module. */
    private Scalar pythonType(Object array, String member) throws InteropException {
        String code = INTEROP.asString(INTEROP.readMember(array, member));
        boolean wide = number(array, "itemsize") == Long.BYTES;
        return switch (code.startsWith("@") ? code.substring(1) : code) {
            case "?" -> Scalar.BOOL;
            case "b" -> Scalar.I8;
            case "B", "c" -> Scalar.U8;
            case "h" -> Scalar.I16;
            case "H" -> Scalar.U16;
            case "i", "l", "q", "n" -> wide ? Scalar.I64 : Scalar.I32;
            case "I", "L", "Q", "N" -> wide ? Scalar.U64 : Scalar.U32;
            case "e" -> Scalar.F16;
            case "f" -> Scalar.F32;
            case "d" -> Scalar.F64;
            default -> throw Errors.type(subject + " has items of the format '" + code + "', which no dtype matches");
        };
    }

    private HostArray flat(@Nullable Scalar type, long bytes, HostArray.Storage storage) {
        return type == null
                ? new HostArray(subject, Scalar.U8, Kind.RAW, new long[] {bytes}, storage)
                : new HostArray(subject, type, Kind.TYPED, new long[] {bytes / type.size()}, storage);
    }

    private static long number(Object value, String member) throws InteropException {
        return INTEROP.asLong(INTEROP.readMember(value, member));
    }
}
