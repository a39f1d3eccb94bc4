package org.gleba.stdlib.files;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Stream;
import org.gleba.language.device.BufferValue;
import org.gleba.language.device.Session;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.runtime.ScriptFiles;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.Limits;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Printer;
import org.gleba.stdlib.io.BadFile;
import org.gleba.stdlib.io.Input;
import org.gleba.stdlib.io.Output;
import org.gleba.stdlib.sound.Speaker;
import org.gleba.stdlib.sound.Wav;
import org.jspecify.annotations.Nullable;

/** {@code load}, {@code save} and {@code read_text}, and the functions for sound. */
public final class FileBuiltins implements BuiltinPart {
    private static final String LOAD = """
            Reads a file into a buffer. The extension chooses the format.
              PNG, JPEG: u8 [height, width, channels], or [height, width] if gray. As floats it runs from 0 to 1.
              NPY: the file's shape and dtype, unless dtype converts it. Complex numbers are f32x2 or f64x2.
              CSV, TSV: an f32 matrix, or one column by name or position, or a matrix of a list of them. An empty
              cell is NaN. What is ambiguous is an io error, which separator, decimal and header (a bool) settle.
              WAV: f32 from -1 to 1, [frames] or [frames, channels]. With dtype: i16 it gives 16-bit samples.""";
    private static final String SAVE = """
            Writes a buffer in the format that the extension names. If it fails, the old file stays whole.
              PNG, JPEG: u8, or floats from 0 to 1.
              NPY: any buffer. bf16 is stored as f32.
              CSV, TSV: one or two axes, in the fewest digits that load back, under a header if one lists the names.
              WAV: [frames] or [frames, channels] at a rate. Floats from -1 to 1 are clamped to 16 bits, unless dtype
              is u8, i32, f32 or f64.""";

    @Override
    public List<String> names() {
        return List.of("load", "save", "read_text", "sample_rate", "play");
    }

    @Override
    public @Nullable Object make(String name) {
        Builtin function = create(name);
        return function == null ? null : function.promising(Conduct.READS);
    }

    private static @Nullable Builtin create(String name) {
        return switch (name) {
            case "load" ->
                new Builtin(
                        name,
                        "path, *, gray = false, dtype = nil, column = nil, separator = nil, decimal = nil, header = nil",
                        LOAD,
                        FileBuiltins::load);
            case "save" ->
                new Builtin(name, "path, buffer, *, header = nil, rate = 44100, dtype = nil", SAVE, FileBuiltins::save);
            case "read_text" ->
                new Builtin(
                        name,
                        "path",
                        "The text of a UTF-8 file, without its BOM. A byte that is not UTF-8 reads as U+FFFD.",
                        arguments -> read(arguments.string(0), FileBuiltins::text));
            case "sample_rate" ->
                new Builtin(
                        name,
                        "path",
                        "The frames per second of a WAV file.",
                        arguments -> read(arguments.string(0), Wav::rate));
            case "play" ->
                new Builtin(
                        name,
                        "samples, rate = 44100",
                        "Plays [frames] or [frames, channels] of floats from -1 to 1, or of u8, i16 or i32, and returns"
                                + " when the sound ends. With no sound device it is a device error.",
                        FileBuiltins::play);
            default -> null;
        };
    }

    private interface Reading<T> {
        T from(Input input) throws IOException;
    }

    private static Object load(Arguments arguments) {
        String path = arguments.string(0);
        Options options =
                new Options(arguments, List.of("path", "gray", "dtype", "column", "separator", "decimal", "header"), 1);
        Session session = Session.current();
        Buffer buffer = read(path, input -> {
            FileFormat format = formatOf(path);
            Stream stream = session.streamFor(session.context());
            try (Progress _ = Progress.onTerminal(Progress.loading(path, input::fractionRead))) {
                return format.load(input, options, stream);
            }
        });
        return buffer.ownsMemory() ? BufferValue.fresh(session, buffer) : new BufferValue(session, buffer);
    }

    private static String text(Input input) throws IOException {
        Limits.stringLength(input.hasSize() ? (double) input.remaining() : 0);
        byte[] bytes = input.readNBytes(Limits.STRING_LENGTH + 1);
        Limits.stringLength(bytes.length);
        return ModuleSource.decode(bytes);
    }

    private static Object save(Arguments arguments) {
        String path = arguments.string(0);
        Buffer buffer = arguments.as(1, BufferValue.class, "a buffer").buffer();
        Options options = new Options(arguments, List.of("path", "buffer", "header", "rate", "dtype"), 2);
        return access(path, "save", file -> {
            FileFormat format = formatOf(path);
            Output.replace(file, output -> format.save(output, buffer, options));
            return Nil.VALUE;
        });
    }

    private static Object play(Arguments arguments) {
        Buffer samples = arguments.as(0, BufferValue.class, "a buffer").buffer();
        int rate = new Options(arguments, List.of("samples", "rate"), 1).rate();
        if (!GlebaContext.current().env().isNativeAccessAllowed()) {
            throw new GlebaError(
                    ErrorKind.PERMISSION,
                    "this context has no access to the sound device",
                    "the embedder grants it with allowNativeAccess");
        }
        samples.requireOpen();
        Speaker.play(samples, rate);
        return Nil.VALUE;
    }

    private static <T> T read(String path, Reading<T> reading) {
        return access(path, "load", file -> {
            try (Input input = new Input(file)) {
                return reading.from(input);
            }
        });
    }

    private static <T> T access(String path, String verb, ScriptFiles.Access<T> access) {
        String subject = verb + " " + Printer.brief(path);
        return ScriptFiles.access(path, verb, file -> {
            try {
                return access.apply(file);
            } catch (BadFile bad) {
                throw new GlebaError(ErrorKind.IO, "cannot " + subject + ": " + bad.getMessage(), bad.hint());
            } catch (OutOfMemoryError _) {
                throw new GlebaError(ErrorKind.MEMORY, "the host has too little memory to " + subject);
            }
        });
    }

    private static FileFormat formatOf(String path) {
        return switch (path.substring(Math.max(path.lastIndexOf('.'), 0)).toLowerCase(Locale.ROOT)) {
            case ".png" -> PictureFormat.PNG;
            case ".jpg", ".jpeg" -> PictureFormat.JPEG;
            case ".npy" -> new NpyFormat();
            case ".csv" -> TableFormat.CSV;
            case ".tsv" -> TableFormat.TSV;
            case ".wav" -> new WavFormat();
            default ->
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "the extension of " + Printer.brief(path) + " names no known format",
                        "the extensions are .csv, .jpeg, .jpg, .npy, .png, .tsv, .wav");
        };
    }
}
