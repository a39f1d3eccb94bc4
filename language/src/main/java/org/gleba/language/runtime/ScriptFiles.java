package org.gleba.language.runtime;

import com.oracle.truffle.api.TruffleFile;
import com.oracle.truffle.api.TruffleLanguage.Env;
import com.oracle.truffle.api.TruffleSafepoint;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.function.Predicate;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.values.Printer;

/** A script's way to files, which is through the embedder's file system and only with its permission. */
public final class ScriptFiles {
    private ScriptFiles() {}

    /** Something done with a file. */
    public interface Access<T> {
        T apply(TruffleFile file) throws IOException;
    }

    /** Turns failures into {@code io} and {@code permission} errors. {@code verb} reads like "read". */
    public static <T> T access(String path, String verb, Access<T> access) {
        Env env = GlebaContext.current().env();
        String failure = "cannot " + verb + " " + Printer.brief(path) + ": ";
        if (!env.isFileIOAllowed()) {
            throw new GlebaError(
                    ErrorKind.PERMISSION,
                    failure + "this context has no access to files",
                    "the embedder grants it with allowIO");
        }
        try {
            return access.apply(env.getPublicTruffleFile(path));
        } catch (SecurityException e) {
            throw new GlebaError(ErrorKind.PERMISSION, failure + "the embedder does not allow it");
        } catch (AccessDeniedException e) {
            throw new GlebaError(ErrorKind.IO, failure + "access is denied");
        } catch (NoSuchFileException e) {
            throw new GlebaError(ErrorKind.IO, failure + "there is no such file or folder");
        } catch (CharacterCodingException e) {
            throw new GlebaError(ErrorKind.IO, failure + "it is not UTF-8 text");
        } catch (UnsupportedOperationException e) {
            throw new GlebaError(ErrorKind.PERMISSION, failure + "the embedder's file system does not support it");
        } catch (IOException | InvalidPathException e) {
            // An interruption closes the file, and must not look like an error that a script may catch.
            TruffleSafepoint.poll(null);
            throw new GlebaError(ErrorKind.IO, failure + e.getMessage());
        }
    }

    /** Where code that goes past the embedder's file system, as a compiler does, may read. Any thread may ask. */
    public static Predicate<Path> directlyReadable() {
        Env env = GlebaContext.current().env();
        return path -> isShownAsOnDisk(env, path, false);
    }

    public static boolean mayWriteDirectly(Path path) {
        return isShownAsOnDisk(GlebaContext.current().env(), path, true);
    }

    /** Truffle does not say whose a file system is, so this compares what it shows with the disk. */
    private static boolean isShownAsOnDisk(Env env, Path path, boolean writing) {
        if (!env.isFileIOAllowed()) {
            return false;
        }
        Path existing = path.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        try {
            TruffleFile shown = env.getPublicTruffleFile(existing.toString());
            if (Files.isRegularFile(existing)) {
                shown.newInputStream().close();
            }
            FileTime before = Files.getLastModifiedTime(existing);
            FileTime told = shown.getLastModifiedTime();
            // Another process may change a folder meanwhile.
            return told.compareTo(before) >= 0
                    && told.compareTo(Files.getLastModifiedTime(existing)) <= 0
                    && (writing ? shown.isWritable() : shown.isReadable());
        } catch (IOException | SecurityException | UnsupportedOperationException | IllegalArgumentException _) {
            return false;
        }
    }

    public static byte[] read(String path) {
        return access(path, "read", TruffleFile::readAllBytes);
    }

    public static void write(String path, byte[] bytes) {
        access(path, "write", file -> {
            try (OutputStream out = file.newOutputStream()) {
                out.write(bytes);
            }
            return file;
        });
    }
}
