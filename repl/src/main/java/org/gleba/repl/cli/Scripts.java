package org.gleba.repl.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads scripts. */
final class Scripts {
    static final String LANGUAGE = "gleba";
    private static final int MAX_MEBIBYTES = 64;

    private Scripts() {}

    private static Script standardInput(InputStream in) {
        try {
            return new Script("<stdin>", read("<stdin>", in), null);
        } catch (IOException failure) {
            throw unreadable("<stdin>", failure);
        }
    }

    /** {@code -} is standard input. */
    static Script named(String name, Terminal terminal) {
        // Its JSON would parse as a map, and so do nothing.
        if (name.endsWith(".ipynb")) {
            throw Refusal.usage("'" + name + "' is a notebook, not a script", "`gleba notebook` runs one");
        }
        return name.equals("-") ? standardInput(terminal.in()) : file(name);
    }

    static Script file(String name) {
        Path path = path(name);
        if (Files.isDirectory(path)) {
            throw Refusal.usage("'" + name + "' is a folder, not a script", "`gleba test` takes folders");
        }
        try (InputStream in = Files.newInputStream(path)) {
            return new Script(name, read(name, in), Files.isRegularFile(path) ? path.toFile() : null);
        } catch (IOException failure) {
            throw unreadable(name, failure);
        }
    }

    static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException _) {
            throw Refusal.usage("'" + name + "' is not a file name", null);
        }
    }

    static String version() {
        return resource("version.txt").strip();
    }

    /** A resource beside this class. */
    static String resource(String name) {
        try (InputStream in = Scripts.class.getResourceAsStream(name)) {
            return read(name, in);
        } catch (IOException failure) {
            throw unreadable(name, failure);
        }
    }

    static Refusal unreadable(String name, IOException failure) {
        boolean likeCommand = failure instanceof NoSuchFileException && !name.contains(".") && !name.contains("/");
        return Refusal.usage(
                "cannot read '" + name + "': " + reason(failure),
                likeCommand ? "`gleba --help` lists the commands" : null);
    }

    static @Nullable String reason(IOException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> "there is no such file";
            case AccessDeniedException _ -> "permission is denied";
            case FileSystemException other -> other.getReason();
            default -> failure.getMessage();
        };
    }

    private static String read(String name, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes((MAX_MEBIBYTES << 20) + 1);
        if (bytes.length > MAX_MEBIBYTES << 20) {
            throw new IOException("a script may have at most " + MAX_MEBIBYTES + " MiB");
        }
        CharBuffer text = CharBuffer.allocate(bytes.length);
        boolean malformed = StandardCharsets.UTF_8
                .newDecoder()
                .decode(ByteBuffer.wrap(bytes), text, true)
                .isError();
        String decoded = text.flip().toString();
        if (malformed) {
            throw notUtf8(name, decoded);
        }
        return decoded;
    }

    private static Refusal notUtf8(String name, String valid) {
        long line = 1 + valid.chars().filter(c -> c == '\n').count();
        int column = 1 + valid.codePointCount(valid.lastIndexOf('\n') + 1, valid.length());
        return new Refusal(
                Status.FAILURE,
                name + ":" + line + ":" + column + ": error: the script is not valid UTF-8\nhint: save it as UTF-8");
    }
}
