package org.gleba.language.device;

import java.lang.foreign.MemorySegment;
import java.util.Iterator;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Copies;
import org.gleba.interop.gpu.Fills;
import org.gleba.interop.gpu.Piecemeal;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.gpu.Transfers;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.hostdata.BulkCopies;
import org.gleba.language.hostdata.HostArray;
import org.gleba.language.values.Bits;
import org.gleba.language.values.Composite;
import org.gleba.language.values.Numbers;
import org.jspecify.annotations.Nullable;

/** Puts host values into buffers. */
public final class HostWrites {
    private static final String DATA = "the argument 'data' of buffer";
    private static final String ASSIGNED = "the assigned array";

    private HostWrites() {}

    /** {@code target[...] = value}: a buffer or a list is broadcast, and anything else goes to every element. */
    public static void assign(Buffer target, Object value, Stream stream) {
        DType dtype = target.dtype();
        HostArray array = HostArray.of(value, ASSIGNED);
        if (value instanceof BufferValue source && source.unchecked().isHostArray()) {
            SharedHostArrays.assign(target, source.buffer(), stream);
        } else if (value instanceof BufferValue source) {
            Copies.copy(target, source.buffer(), stream);
        } else if (array != null) {
            BulkCopies.assign(target, array, stream);
        } else if (NestedData.isSequence(value) && (target.rank() > 0 || dtype instanceof Scalar)) {
            // By way of a new buffer, so that a bad item leaves the target as it was.
            try (Buffer source = fromLists(value, ASSIGNED, dtype, MemoryKind.DEVICE, stream)) {
                Copies.copy(target, source, stream);
            }
        } else if (target.rank() > 0 || !Piecemeal.gather(target, 0, bytesOf(dtype, value))) {
            fill(target, value, stream);
        }
    }

    private static byte[] bytesOf(DType dtype, Object element) {
        byte[] bytes = new byte[dtype.size()];
        new ElementCodec(dtype).write(MemorySegment.ofArray(bytes), 0, element);
        return bytes;
    }

    static void fill(Buffer target, Object value, Stream stream) {
        DType dtype = target.dtype();
        if (value instanceof BufferValue source) {
            Copies.copy(target, source.buffer(), stream);
        } else if (target.size() == 1 && dtype.size() > Integer.BYTES) {
            // A copy of a few bytes spares compiling a kernel.
            Transfers.upload(target, MemorySegment.ofArray(bytesOf(dtype, value)), stream);
        } else {
            Fills.constant(target, Bits.leaves(dtype, value), stream);
        }
    }

    /** A new buffer from a number, lists within lists or a host's array. Without a dtype, the data's own is taken. */
    public static Buffer create(Object data, @Nullable DType wanted, MemoryKind kind, Stream stream) {
        HostArray array = HostArray.of(data, DATA);
        return array != null
                ? BulkCopies.create(array, wanted, kind, stream)
                : fromLists(data, DATA, wanted, kind, stream);
    }

    private static Buffer fromLists(
            Object data, String subject, @Nullable DType wanted, MemoryKind kind, Stream stream) {
        NestedData nested = new NestedData(data, wanted, subject);
        stream.context().requireRoomFor(Shapes.checkedSize(nested.shape()));
        DType dtype = wanted != null ? wanted : nested.inferType();
        Buffer buffer = Buffer.allocate(stream.context(), dtype, nested.shape(), kind);
        try {
            ElementCodec codec = new ElementCodec(dtype);
            Iterator<Object> elements = nested.elements();
            Transfers.upload(
                    buffer,
                    (offset, piece) -> {
                        piece.fill((byte) 0);
                        for (long i = 0; i < piece.byteSize() / dtype.size(); i++) {
                            codec.write(piece, i, elements.next());
                        }
                    },
                    stream);
            return buffer;
        } catch (RuntimeException failure) {
            buffer.close();
            throw failure;
        }
    }

    /** The dtype that a host value has when left alone, or null if it has none. */
    public static @Nullable DType typeOf(Object value) {
        if (value instanceof Double) {
            return Scalar.F32;
        } else if (Numbers.isInt(value)) {
            return Scalar.I32;
        } else if (value instanceof Boolean) {
            return Scalar.BOOL;
        }
        return value instanceof Composite composite ? composite.type() : null;
    }
}
