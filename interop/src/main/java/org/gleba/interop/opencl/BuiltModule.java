package org.gleba.interop.opencl;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.ForeignParameter;
import org.gleba.interop.foreign.ForeignType;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * All that a build gives, as the disk cache keeps it: a driver tells no parameters or warnings of a binary.
 *
 * @param code what {@link Programs#restore} takes
 */
record BuiltModule(ByteBuffer code, List<Entry> kernels, List<Diagnostic> diagnostics) {
    static final int VERSION = 1;

    /**
     * @param symbol the driver's name for it
     * @param spellings the parameters' types, as OpenCL C declares them when pointers are to {@code void}
     */
    record Entry(
            String name,
            String symbol,
            List<ForeignParameter> parameters,
            List<String> spellings,
            List<Integer> requiredBlock,
            boolean prints) {}

    byte[] codeBytes() {
        byte[] bytes = new byte[code.limit()];
        code.get(0, bytes);
        return bytes;
    }

    byte[] encode() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(VERSION);
            writeBytes(codeBytes(), out);
            out.writeInt(kernels.size());
            for (Entry kernel : kernels) {
                write(kernel, out);
            }
            out.writeInt(diagnostics.size());
            for (Diagnostic diagnostic : diagnostics) {
                write(diagnostic.severity().name(), out);
                write(Objects.toString(diagnostic.header(), ""), out);
                out.writeInt(diagnostic.line());
                out.writeInt(diagnostic.column());
                write(diagnostic.message(), out);
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }

    /** Null if the bytes are not of this version. */
    static @Nullable BuiltModule decode(byte[] bytes) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            if (in.readInt() != VERSION) {
                return null;
            }
            ByteBuffer code = ByteBuffer.wrap(readBytes(in));
            List<Entry> kernels = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                kernels.add(readEntry(in));
            }
            List<Diagnostic> diagnostics = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                Diagnostic.Severity severity = Diagnostic.Severity.valueOf(read(in));
                String header = read(in);
                Path path = header.isEmpty() ? null : Path.of(header);
                diagnostics.add(new Diagnostic(severity, path, in.readInt(), in.readInt(), read(in)));
            }
            return new BuiltModule(code, kernels, diagnostics);
        } catch (IOException | IllegalArgumentException _) {
            return null;
        }
    }

    private static void write(Entry kernel, DataOutputStream out) throws IOException {
        write(kernel.name(), out);
        write(kernel.symbol(), out);
        out.writeInt(kernel.parameters().size());
        for (int i = 0; i < kernel.parameters().size(); i++) {
            write(Objects.toString(kernel.parameters().get(i).name(), ""), out);
            write(kernel.parameters().get(i).type(), out);
            write(kernel.spellings().get(i), out);
        }
        out.writeInt(kernel.requiredBlock().size());
        for (int size : kernel.requiredBlock()) {
            out.writeInt(size);
        }
        out.writeBoolean(kernel.prints());
    }

    private static Entry readEntry(DataInputStream in) throws IOException {
        String name = read(in);
        String symbol = read(in);
        List<ForeignParameter> parameters = new ArrayList<>();
        List<String> spellings = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            String parameter = read(in);
            parameters.add(new ForeignParameter(parameter.isEmpty() ? null : parameter, readType(in)));
            spellings.add(read(in));
        }
        List<Integer> block = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            block.add(in.readInt());
        }
        return new Entry(name, symbol, parameters, spellings, block, in.readBoolean());
    }

    private static void write(ForeignType type, DataOutputStream out) throws IOException {
        if (type instanceof ForeignType.Value value) {
            out.write('v');
            write(value.layout(), out);
        } else if (type instanceof ForeignType.Pointer pointer) {
            out.write('p');
            write(pointer.element(), out);
            out.writeBoolean(pointer.readOnly());
            out.writeBoolean(pointer.constant());
        } else if (type instanceof ForeignType.Local local) {
            out.write('l');
            write(local.element(), out);
        } else if (type instanceof ForeignType.Image image) {
            out.write('i');
            out.writeInt(image.axes());
            out.writeBoolean(image.read());
            out.writeBoolean(image.written());
        } else if (type instanceof ForeignType.Sampler) {
            out.write('s');
        } else {
            out.write('u');
            write(type.toString(), out);
        }
    }

    private static ForeignType readType(DataInputStream in) throws IOException {
        return switch (in.readByte()) {
            case 'v' -> new ForeignType.Value(Objects.requireNonNull(readLayout(in)));
            case 'p' -> new ForeignType.Pointer(readLayout(in), in.readBoolean(), in.readBoolean());
            case 'l' -> new ForeignType.Local(readLayout(in));
            case 'i' -> new ForeignType.Image(in.readInt(), in.readBoolean(), in.readBoolean());
            case 's' -> new ForeignType.Sampler();
            default -> new ForeignType.Unsupported(read(in));
        };
    }

    private static void write(@Nullable CLayout layout, DataOutputStream out) throws IOException {
        out.writeBoolean(layout != null);
        if (layout != null) {
            write(layout.name(), out);
            write(layout.form().name(), out);
            out.writeInt(layout.size());
            out.writeInt(layout.leaves().size());
            for (DType.Leaf leaf : layout.leaves()) {
                write(leaf.type().name(), out);
                out.writeInt(leaf.offset());
            }
        }
    }

    private static @Nullable CLayout readLayout(DataInputStream in) throws IOException {
        if (!in.readBoolean()) {
            return null;
        }
        String name = read(in);
        CLayout.Form form = CLayout.Form.valueOf(read(in));
        int size = in.readInt();
        List<DType.Leaf> leaves = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            leaves.add(new DType.Leaf(Scalar.valueOf(read(in)), in.readInt()));
        }
        return new CLayout(name, form, size, leaves);
    }

    private static void write(String text, DataOutputStream out) throws IOException {
        writeBytes(text.getBytes(StandardCharsets.UTF_8), out);
    }

    private static String read(DataInputStream in) throws IOException {
        return new String(readBytes(in), StandardCharsets.UTF_8);
    }

    private static void writeBytes(byte[] bytes, DataOutputStream out) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static byte[] readBytes(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length > in.available()) {
            throw new EOFException();
        }
        return in.readNBytes(length);
    }
}
