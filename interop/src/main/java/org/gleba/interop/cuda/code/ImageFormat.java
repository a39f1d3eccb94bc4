package org.gleba.interop.cuda.code;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.gleba.interop.foreign.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ModuleImage} as the disk cache keeps it: the format's version, then each record's components in order. Numbers
 * have 32 bits and are big-endian, a flag is a byte, and bytes, UTF-8 and lists follow their length.
 */
public final class ImageFormat {
    private static final int VERSION = 1;

    private ImageFormat() {}

    public static byte[] encode(ModuleImage image) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(VERSION);
            write(out, image.binary());
            write(out, image.ptx());
            out.writeInt(image.kernels().size());
            for (KernelEntry kernel : image.kernels()) {
                write(out, kernel);
            }
            writeTexts(out, image.templates());
            out.writeInt(image.variables().size());
            for (VariableEntry variable : image.variables()) {
                write(out, variable);
            }
            out.writeInt(image.diagnostics().size());
            for (Diagnostic diagnostic : image.diagnostics()) {
                write(out, diagnostic);
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }

    /** Null for another version, or for bytes that end too soon. */
    public static @Nullable ModuleImage decode(byte[] bytes) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            if (in.readInt() != VERSION) {
                return null;
            }
            byte[] binary = bytes(in);
            String ptx = text(in);
            List<KernelEntry> kernels = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                kernels.add(new KernelEntry(text(in), text(in), code(in), text(in), texts(in)));
            }
            List<String> templates = texts(in);
            List<VariableEntry> variables = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                variables.add(new VariableEntry(text(in), text(in), in.readBoolean(), in.readBoolean(), text(in)));
            }
            List<Diagnostic> diagnostics = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                diagnostics.add(diagnostic(in));
            }
            return new ModuleImage(binary, ptx, kernels, templates, variables, diagnostics);
        } catch (IOException _) {
            return null;
        }
    }

    private static void write(DataOutputStream out, KernelEntry kernel) throws IOException {
        KernelCode code = kernel.code();
        write(out, kernel.name());
        write(out, kernel.overload());
        write(out, code.symbol());
        writeNumbers(out, code.sizes());
        out.writeBoolean(code.prints());
        out.writeBoolean(code.cooperative());
        writeNumbers(out, code.requiredBlock());
        writeTexts(out, code.variables());
        write(out, kernel.types());
        writeTexts(out, kernel.parameterNames());
    }

    private static void write(DataOutputStream out, VariableEntry variable) throws IOException {
        write(out, variable.name());
        write(out, variable.symbol());
        out.writeBoolean(variable.constant());
        out.writeBoolean(variable.listed());
        write(out, variable.type());
    }

    private static void write(DataOutputStream out, Diagnostic diagnostic) throws IOException {
        write(out, diagnostic.severity().name());
        write(out, Objects.toString(diagnostic.header(), ""));
        out.writeInt(diagnostic.line());
        out.writeInt(diagnostic.column());
        write(out, diagnostic.message());
    }

    private static void write(DataOutputStream out, String text) throws IOException {
        write(out, text.getBytes(StandardCharsets.UTF_8));
    }

    private static void write(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static void writeTexts(DataOutputStream out, List<String> texts) throws IOException {
        out.writeInt(texts.size());
        for (String text : texts) {
            write(out, text);
        }
    }

    private static void writeNumbers(DataOutputStream out, List<Integer> numbers) throws IOException {
        out.writeInt(numbers.size());
        for (int number : numbers) {
            out.writeInt(number);
        }
    }

    private static KernelCode code(DataInputStream in) throws IOException {
        return new KernelCode(text(in), numbers(in), in.readBoolean(), in.readBoolean(), numbers(in), texts(in));
    }

    private static Diagnostic diagnostic(DataInputStream in) throws IOException {
        Diagnostic.Severity severity = Diagnostic.Severity.valueOf(text(in));
        String header = text(in);
        return new Diagnostic(
                severity, header.isEmpty() ? null : Path.of(header), in.readInt(), in.readInt(), text(in));
    }

    private static byte[] bytes(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > in.available()) {
            throw new IOException("the bytes end too soon");
        }
        return in.readNBytes(length);
    }

    private static String text(DataInputStream in) throws IOException {
        return new String(bytes(in), StandardCharsets.UTF_8);
    }

    private static List<String> texts(DataInputStream in) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(text(in));
        }
        return texts;
    }

    private static List<Integer> numbers(DataInputStream in) throws IOException {
        List<Integer> numbers = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            numbers.add(in.readInt());
        }
        return numbers;
    }
}
