package org.gleba.language.device;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Copies;
import org.gleba.interop.gpu.Fills;
import org.gleba.interop.gpu.Pitches;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.gpu.Transfers;
import org.gleba.interop.gpu.Views;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.BigInt;
import org.gleba.language.values.Bits;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Printer;
import org.jspecify.annotations.Nullable;

/** The bodies of the built-in functions that make buffers. */
final class Constructors {
    private Constructors() {}

    static Object fromData(Arguments arguments) {
        DType dtype = arguments.has(1) ? arguments.dtype(1) : null;
        Session session = Session.current();
        MemoryKind kind = memoryKind(arguments, 2);
        Stream stream = session.streamFor(session.context());
        if (arguments.get(0) instanceof BufferValue value) {
            return copyOf(value.buffer(), dtype, arguments, stream);
        }
        if (!arguments.bool(3, false)) {
            return BufferValue.fresh(session, HostWrites.create(arguments.get(0), dtype, kind, stream));
        }
        try (Buffer dense = HostWrites.create(arguments.get(0), dtype, kind, stream)) {
            return copyOf(dense, dtype, arguments, stream);
        }
    }

    private static BufferValue copyOf(Buffer source, @Nullable DType dtype, Arguments arguments, Stream stream) {
        BufferValue result = allocate(source.shape(), dtype != null ? dtype : source.dtype(), arguments, 2);
        try (Buffer moved = source.context() == stream.context() ? null : Transfers.across(source, stream)) {
            Copies.copy(result.buffer(), moved != null ? moved : source, stream);
        }
        return result;
    }

    static BufferValue empty(Arguments arguments) {
        DType dtype = arguments.has(1) ? arguments.dtype(1) : Scalar.F32;
        return allocate(Extents.of(arguments, 0), dtype, arguments, 2);
    }

    /** Every number in every element is {@code number}. */
    static Object filled(Arguments arguments, long number) {
        BufferValue result = empty(arguments);
        List<DType.Leaf> leaves = result.buffer().dtype().leaves();
        long[] bits = new long[leaves.size()];
        for (int i = 0; i < bits.length; i++) {
            bits[i] = leaves.get(i).type().cast(Scalar.I64, number);
        }
        Buffer buffer = result.buffer();
        Fills.constant(arguments.bool(3, false) ? Pitches.padded(buffer) : buffer, bits, result.stream());
        return result;
    }

    static Object full(Arguments arguments) {
        Object value = arguments.get(1);
        DType own = value instanceof BufferValue source ? source.buffer().dtype() : HostWrites.typeOf(value);
        DType dtype = arguments.has(2) ? arguments.dtype(2) : own;
        if (dtype == null) {
            throw arguments.wrongType(1, "a number, a vector or a struct");
        }
        BufferValue result = allocate(Extents.of(arguments, 0), dtype, arguments, 3);
        try {
            HostWrites.fill(result.buffer(), value, result.stream());
        } catch (GlebaError failure) {
            result.close();
            throw failure;
        }
        return result;
    }

    static Object arange(Arguments arguments) {
        Object start = arguments.has(1) ? arguments.number(0) : (Object) 0L;
        Object stop = arguments.number(arguments.has(1) ? 1 : 0);
        Object step = arguments.has(2) ? arguments.number(2) : (Object) 1L;
        if (Numbers.compare(step, 0L) == 0) {
            throw arguments.wrongValue(2, "cannot be zero");
        }
        boolean whole = Numbers.isInt(start) && Numbers.isInt(stop) && Numbers.isInt(step);
        Scalar dtype = scalarType(arguments, 3, whole ? Scalar.I32 : Scalar.F32);
        MemoryKind kind = memoryKind(arguments, 4);
        if (whole) {
            return countInts(Numbers.toBig(start), Numbers.toBig(stop), Numbers.toBig(step), dtype, kind);
        }
        double count = Math.ceil((Numbers.toDouble(stop) - Numbers.toDouble(start)) / Numbers.toDouble(step));
        if (Double.isNaN(count)) {
            throw Errors.value("arange cannot count from " + Printer.brief(start) + " to " + Printer.brief(stop));
        }
        BufferValue result = allocate(new long[] {Math.max(0, (long) count)}, dtype, kind);
        Fills.sequence(result.buffer(), Numbers.toDouble(start), Numbers.toDouble(step), result.stream());
        return result;
    }

    private static Object countInts(BigInteger start, BigInteger stop, BigInteger step, Scalar dtype, MemoryKind kind) {
        BigInteger count = new BigDecimal(stop.subtract(start))
                .divide(new BigDecimal(step), 0, RoundingMode.CEILING)
                .toBigInteger()
                .max(BigInteger.ZERO);
        long length = count.bitLength() < Long.SIZE ? count.longValue() : Long.MAX_VALUE;
        Session.current().context().requireRoomFor(length);
        if (length > 0) {
            for (BigInteger end : List.of(start, start.add(step.multiply(count.subtract(BigInteger.ONE))))) {
                Bits.encode(dtype, BigInt.of(end));
                Bits.encode(dtype.isInteger() ? dtype : Scalar.I64, BigInt.of(end));
            }
        }
        BufferValue result = allocate(new long[] {length}, dtype, kind);
        Fills.sequence(result.buffer(), start.longValue(), step.longValue(), result.stream());
        return result;
    }

    static Object linspace(Arguments arguments) {
        double start = arguments.real(0);
        double stop = arguments.real(1);
        long count = arguments.integer(2);
        if (count < 0) {
            throw arguments.wrongValue(2, "cannot be negative");
        }
        Scalar dtype = scalarType(arguments, 3, Scalar.F32);
        BufferValue result = allocate(new long[] {count}, dtype, memoryKind(arguments, 4));
        Fills.sequence(result.buffer(), start, count > 1 ? (stop - start) / (count - 1) : 0, result.stream());
        if (count > 1) {
            // The steps' rounding must not move the last element.
            Object last = Bits.decode(dtype, Bits.cast(dtype, stop));
            HostWrites.fill(Views.range(result.buffer(), 0, count - 1, 1), last, result.stream());
        }
        return result;
    }

    private static Scalar scalarType(Arguments arguments, int position, Scalar otherwise) {
        DType dtype = arguments.has(position) ? arguments.dtype(position) : otherwise;
        if (dtype instanceof Scalar scalar) {
            return scalar;
        }
        throw Errors.type(arguments.function() + " makes numbers, not " + dtype);
    }

    /** {@code memory:} is at the position, and {@code pitched:} after it. */
    private static BufferValue allocate(long[] shape, DType dtype, Arguments arguments, int position) {
        MemoryKind kind = memoryKind(arguments, position);
        if (!arguments.bool(position + 1, false)) {
            return allocate(shape, dtype, kind);
        }
        Session session = Session.current();
        return BufferValue.fresh(session, Pitches.allocate(session.context(), dtype, shape, kind));
    }

    private static BufferValue allocate(long[] shape, DType dtype, MemoryKind kind) {
        Session session = Session.current();
        return BufferValue.fresh(session, Buffer.allocate(session.context(), dtype, shape, kind));
    }

    private static MemoryKind memoryKind(Arguments arguments, int position) {
        String label = arguments.string(position, "device");
        for (MemoryKind kind : MemoryKind.values()) {
            if (kind.label().equals(label)) {
                return kind;
            }
        }
        throw arguments.wrongValue(position, "must be \"device\", \"pinned\", \"mapped\" or \"managed\"");
    }
}
