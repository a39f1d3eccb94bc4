package org.gleba.stdlib.npy;

import java.io.IOException;
import java.util.StringJoiner;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;
import org.gleba.stdlib.io.Input;
import org.gleba.stdlib.io.Output;
import org.gleba.stdlib.io.Pieces;
import org.jspecify.annotations.Nullable;

/** NumPy's file of one array. */
public final class Npy {
    private Npy() {}

    /** With no {@code wanted} dtype, the buffer has the file's. */
    public static Buffer read(Input input, @Nullable DType wanted, Stream stream) throws IOException {
        NpyHeader header = NpyHeader.read(input);
        Layout stored = header.layout();
        DType dtype = wanted == null ? stored.dtype() : wanted;
        if (!outline(dtype).equals(outline(stored.dtype()))) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "cannot convert the file's " + stored.dtype() + " elements to " + dtype,
                    "the dtype must be " + describe(stored.dtype()));
        }
        Layout held = Layout.of(dtype);
        Pieces.Mover source = stored.isVerbatim(held) ? input::fill : new Repacker(stored, held).from(input::fill);
        return Pieces.upload(dtype, header.shape(), header.fortranOrder(), source, stream);
    }

    public static void write(Output output, Buffer buffer) throws IOException {
        String descr = DescrWriter.write(buffer.dtype());
        Layout stored = DescrReader.read(Literal.parse(descr));
        Layout held = Layout.of(buffer.dtype());
        output.write(NpyHeader.encode(descr, buffer.shape()));
        Pieces.Mover sink = output::write;
        Pieces.download(buffer, held.isVerbatim(stored) ? sink : new Repacker(held, stored).into(sink));
    }

    private static String describe(DType dtype) {
        return switch (dtype) {
            case Scalar _ -> "a scalar";
            case VectorType vector -> "a vector of " + vector.lanes() + " lanes";
            case StructType _ -> "a struct with the fields " + outline(dtype);
        };
    }

    /** The names of a dtype's parts. Those with the same outline convert to each other. */
    private static String outline(DType dtype) {
        StringJoiner parts = new StringJoiner(", ", "{", "}").setEmptyValue("");
        if (dtype instanceof VectorType vector) {
            DescrWriter.laneNames(vector).forEach(lane -> parts.add(Literal.quote(lane)));
        } else if (dtype instanceof StructType struct) {
            struct.fields().forEach(field -> parts.add(Literal.quote(field.name()) + outline(field.type())));
        }
        return parts.toString();
    }
}
