package org.gleba.language.hostdata;

import com.oracle.truffle.api.TruffleLanguage.Env;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Map;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.hostdata.HostArray.Kind;
import org.jspecify.annotations.Nullable;

/** Recognises Java's primitive arrays, NIO buffers and memory segments. */
final class JavaArrays {
    private static final Map<Class<?>, Scalar> TYPES = Map.of(
            boolean.class, Scalar.BOOL,
            byte.class, Scalar.I8,
            short.class, Scalar.I16,
            char.class, Scalar.U16,
            int.class, Scalar.I32,
            long.class, Scalar.I64,
            float.class, Scalar.F32,
            double.class, Scalar.F64);

    private JavaArrays() {}

    static @Nullable HostArray find(Env env, Object value, String subject) {
        Object object = env.asHostObject(value);
        if (object instanceof MemorySegment segment) {
            HostPolicy.requireBuffers(env, subject);
            return flat(subject, Scalar.U8, segment, ByteOrder.nativeOrder());
        } else if (object instanceof Buffer buffer) {
            HostPolicy.requireBuffers(env, subject);
            return remainder(buffer, subject);
        } else if (object == null || !object.getClass().isArray()) {
            return null;
        }
        Class<?> element = object.getClass();
        int rank = 0;
        for (; element.isArray(); rank++) {
            element = element.getComponentType();
        }
        Scalar type = TYPES.get(element);
        if (type == null) {
            return null;
        }
        HostPolicy.requireArrays(env, value, subject);
        JavaRows rows = new JavaRows(object, rank, type.size(), subject);
        return new HostArray(subject, type, type == Scalar.I8 ? Kind.RAW : Kind.JAVA, rows.shape(), rows);
    }

    /** What lies between the position and the limit, neither of which moves. */
    private static HostArray remainder(Buffer buffer, String subject) {
        if (buffer instanceof CharBuffer text && text.isReadOnly()) {
            // One that wraps a string has no memory.
            CharBuffer copy = CharBuffer.wrap(text.toString().toCharArray());
            return flat(subject, Scalar.U16, MemorySegment.ofBuffer(copy).asReadOnly(), copy.order());
        }
        MemorySegment segment = MemorySegment.ofBuffer(buffer);
        return switch (buffer) {
            case ByteBuffer bytes -> flat(subject, Scalar.U8, segment, bytes.order());
            case ShortBuffer shorts -> flat(subject, Scalar.I16, segment, shorts.order());
            case CharBuffer chars -> flat(subject, Scalar.U16, segment, chars.order());
            case IntBuffer ints -> flat(subject, Scalar.I32, segment, ints.order());
            case LongBuffer longs -> flat(subject, Scalar.I64, segment, longs.order());
            case FloatBuffer floats -> flat(subject, Scalar.F32, segment, floats.order());
            case DoubleBuffer doubles -> flat(subject, Scalar.F64, segment, doubles.order());
        };
    }

    private static HostArray flat(String subject, Scalar type, MemorySegment segment, ByteOrder order) {
        return new HostArray(
                subject,
                type,
                type == Scalar.U8 ? Kind.RAW : Kind.JAVA,
                new long[] {segment.byteSize() / type.size()},
                new JavaMemory(segment, order != ByteOrder.nativeOrder(), subject));
    }
}
