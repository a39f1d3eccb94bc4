package org.gleba.interop.loader;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** Catches what native code writes to the process's standard output, which is the only place drivers print to. */
public final class StandardOutput {
    private static final int DESCRIPTOR = 1;
    private static final int OWNER_ONLY = 0600;

    private StandardOutput() {}

    /**
     * Runs the work with the output led into a file, whose content the reader gets even if the work fails. On Windows
     * a driver has a C library of its own, so nothing is caught there.
     */
    public static synchronized void capture(Runnable work, Consumer<String> reader) {
        if (Host.current().family() == Host.Family.WINDOWS) {
            work.run();
            return;
        }
        try {
            Path file = Files.createTempFile("gleba-", ".out");
            try {
                redirect(file, work);
            } finally {
                byte[] written = Files.readAllBytes(file);
                Files.delete(file);
                reader.accept(new String(written, StandardCharsets.UTF_8));
            }
        } catch (IOException failure) {
            throw new GlebaError(ErrorKind.IO, "cannot collect what the kernel prints: " + failure.getMessage());
        }
    }

    private static void redirect(Path file, Runnable work) throws IOException {
        int sink;
        try (Arena arena = Arena.ofConfined()) {
            sink = Libc.call("creat", arena.allocateFrom(file.toString()).address(), OWNER_ONLY, 0);
        }
        if (sink < 0) {
            throw new IOException(file + " cannot be opened");
        }
        int original = Libc.call("dup", DESCRIPTOR, 0, 0);
        leadTo(sink);
        try {
            work.run();
        } finally {
            leadTo(original);
        }
    }

    /** Takes the target over. */
    private static void leadTo(int target) {
        Libc.call("fflush", 0, 0, 0);
        if (target != DESCRIPTOR) {
            Libc.call("dup2", target, DESCRIPTOR, 0);
            Libc.call("close", target, 0, 0);
        }
    }
}
