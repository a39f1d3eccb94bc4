package org.gleba.repl.notebook;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/** A file that has its old contents or its new ones, whatever goes wrong. */
public final class OutputFile {
    private final Path path;

    private OutputFile(Path path) {
        this.path = path;
    }

    /** Finds what would stop the writing before any time has gone into the contents. */
    public static OutputFile at(Path named, Path input) throws IOException {
        boolean exists = Files.exists(named);
        // A link keeps pointing at the file.
        Path path = exists ? named.toRealPath() : named.toAbsolutePath();
        Path folder = Objects.requireNonNullElse(path.getParent(), path);
        if (exists && !Files.isRegularFile(path)) {
            throw new IOException("it is not an ordinary file");
        } else if (exists && Files.isSameFile(path, input)) {
            throw new IOException("it is the notebook itself");
        } else if (!Files.isDirectory(folder)) {
            throw new IOException("there is no such folder");
        } else if (!Files.isWritable(folder) || (exists && !Files.isWritable(path))) {
            throw new AccessDeniedException(named.toString());
        }
        return new OutputFile(path);
    }

    public void replace(String text) throws IOException {
        Path draft = path.resolveSibling(
                ".gleba-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            Files.createFile(draft);
            if (Files.exists(path)) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(path));
            }
            Files.write(draft, text.getBytes(StandardCharsets.UTF_8), StandardOpenOption.WRITE);
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
