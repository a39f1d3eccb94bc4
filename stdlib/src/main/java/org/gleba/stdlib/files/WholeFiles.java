package org.gleba.stdlib.files;

import com.oracle.truffle.api.TruffleFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.OpenOption;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** Reads and writes files in one piece. */
final class WholeFiles {
    private static final int MAX_BYTES = Integer.MAX_VALUE - 8;

    private WholeFiles() {}

    static byte[] read(TruffleFile file) throws IOException {
        refuseFolder(file);
        if (file.size() > MAX_BYTES) {
            throw new IOException("it is larger than 2 GiB");
        }
        try (InputStream in = file.newInputStream()) {
            return in.readAllBytes();
        }
    }

    /** The file has its old contents or its new ones, whatever goes wrong. */
    static void replace(TruffleFile named, byte[] contents) throws IOException {
        refuseFolder(named);
        boolean exists = named.exists();
        if (exists && !named.isRegularFile()) {
            write(named, contents, StandardOpenOption.WRITE);
            return;
        }
        if (exists && !named.isWritable()) {
            throw new AccessDeniedException(named.getPath());
        }
        // A link keeps pointing at the file.
        TruffleFile file = exists ? named.getCanonicalFile() : named;
        TruffleFile draft = file.resolveSibling(
                ".gleba-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            write(draft, contents, StandardOpenOption.CREATE_NEW);
            if (exists) {
                copyPermissions(file, draft);
            }
            draft.move(file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            if (draft.exists()) {
                draft.delete();
            }
        }
    }

    private static void refuseFolder(TruffleFile file) throws IOException {
        if (file.isDirectory()) {
            throw new IOException("it is a folder");
        }
    }

    private static void write(TruffleFile file, byte[] contents, OpenOption how) throws IOException {
        try (OutputStream out = file.newOutputStream(how)) {
            out.write(contents);
        }
    }

    private static void copyPermissions(TruffleFile from, TruffleFile to) throws IOException {
        try {
            to.setPosixPermissions(from.getPosixPermissions());
        } catch (UnsupportedOperationException _) {
            // This file system has none.
        }
    }
}
