package org.gleba.stdlib.files;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.language.device.BufferValue;
import org.gleba.language.device.Session;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.runtime.ScriptFiles;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Printer;
import org.jspecify.annotations.Nullable;

/** {@code load} and {@code save}. */
public final class FileBuiltins implements BuiltinPart {
    private static final Map<String, FileFormat> BY_EXTENSION =
            Map.of(".png", PictureFormat.PNG, ".jpg", PictureFormat.JPEG, ".jpeg", PictureFormat.JPEG);

    @Override
    public List<String> names() {
        return List.of("load", "save");
    }

    @Override
    public @Nullable Object make(String name) {
        return switch (name) {
            case "load" ->
                new Builtin(
                        name,
                        "path, *, gray = false, dtype = u8",
                        "Reads a PNG or JPEG picture as [height, width, channels], or as [height, width] if gray."
                                + " Floats run from 0 to 1.",
                        FileBuiltins::load);
            case "save" ->
                new Builtin(
                        name,
                        "path, buffer",
                        "Writes a buffer of u8, or of floats from 0 to 1, as a PNG or JPEG picture.",
                        FileBuiltins::save);
            default -> null;
        };
    }

    private static Object load(Arguments arguments) {
        String path = arguments.string(0);
        FileFormat.Request request =
                new FileFormat.Request(arguments.bool(1, false), arguments.has(2) ? arguments.dtype(2) : null);
        Session session = Session.current();
        Buffer buffer = withinMemory(path, "load", file -> {
            byte[] contents = WholeFiles.read(file);
            return formatOf(path).decode(contents, request, session.streamFor(session.context()));
        });
        return new BufferValue(session, buffer);
    }

    private static Object save(Arguments arguments) {
        String path = arguments.string(0);
        Buffer buffer = arguments.as(1, BufferValue.class, "a buffer").buffer();
        return withinMemory(path, "save", file -> {
            WholeFiles.replace(file, formatOf(path).encode(buffer));
            return Nil.VALUE;
        });
    }

    private static <T> T withinMemory(String path, String verb, ScriptFiles.Access<T> access) {
        try {
            return ScriptFiles.access(path, verb, access);
        } catch (OutOfMemoryError _) {
            throw new GlebaError(
                    ErrorKind.MEMORY, "the host has too little memory to " + verb + " " + Printer.brief(path));
        }
    }

    private static FileFormat formatOf(String path) {
        String extension = path.substring(Math.max(path.lastIndexOf('.'), 0));
        FileFormat format = BY_EXTENSION.get(extension.toLowerCase(Locale.ROOT));
        if (format == null) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "the extension of " + Printer.brief(path) + " names no known format",
                    "the extensions are " + String.join(", ", new TreeSet<>(BY_EXTENSION.keySet())));
        }
        return format;
    }
}
