package org.gleba.language.runtime;

import com.oracle.truffle.api.TruffleFile;
import com.oracle.truffle.api.TruffleLanguage.Env;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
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
        } catch (IOException | InvalidPathException e) {
            throw new GlebaError(ErrorKind.IO, failure + e.getMessage());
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
