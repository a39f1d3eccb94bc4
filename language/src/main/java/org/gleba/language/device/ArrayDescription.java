package org.gleba.language.device;

import java.util.Arrays;
import org.gleba.interop.gpu.ArrayLayout;
import org.gleba.interop.ir.DType;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.Errors;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Values;

/** All that a host says of another library's array, but for its address. It holds no memory, so hosts keep them. */
final class ArrayDescription extends GlebaValue {
    /** The kind of device, with its number if the host knows that. */
    final String device;

    final long stream;
    final ArrayLayout layout;
    /** Whether the host vouches that it is that device's own memory, which spares asking the driver. */
    final boolean trusted;

    private ArrayDescription(String device, long stream, ArrayLayout layout, boolean trusted) {
        this.device = device;
        this.stream = stream;
        this.layout = layout;
        this.trusted = trusted;
    }

    /**
     * From the device, whether that is trusted, the stream, the dtype's name, whether it is read-only, the rank, the
     * shape, and the strides in bytes, which C order may leave out.
     */
    static ArrayDescription of(Object[] arguments) {
        int start = 6;
        long rank = HostExchange.integer(arguments[5]);
        if (rank != arguments.length - start && rank * 2 != arguments.length - start) {
            throw Errors.value("the array does not have a size and a stride for each axis");
        }
        long[] numbers = new long[arguments.length - start];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = HostExchange.integer(arguments[start + i]);
        }
        long[] shape = Arrays.copyOf(numbers, (int) rank);
        long[] strides = numbers.length == rank ? null : Arrays.copyOfRange(numbers, (int) rank, numbers.length);
        DType dtype = dtypeNamed(Printer.str(arguments[3]));
        ArrayLayout layout = new ArrayLayout(dtype, shape, strides, Values.truth(arguments[4]));
        return new ArrayDescription(
                Printer.str(arguments[0]), HostExchange.integer(arguments[2]), layout, Values.truth(arguments[1]));
    }

    private static DType dtypeNamed(String name) {
        if (GlebaContext.current().builtins().member(name) instanceof DTypeValue value) {
            return value.type();
        }
        throw Errors.type("no buffer has elements of the array's type, " + name);
    }

    @Override
    public String typeName() {
        return "array";
    }
}
