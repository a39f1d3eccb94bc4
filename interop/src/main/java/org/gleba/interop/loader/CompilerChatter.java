package org.gleba.interop.loader;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps lines such as "1 error generated.", which drivers built on Clang write and no option stops, off the process's
 * standard error; likewise Mesa's complaints about cards that are not its own. Whatever else is written there meanwhile, as by the application's other threads, follows afterwards.
 */
public final class CompilerChatter {
    private static final int DESCRIPTOR = 2;
    private static final String CHATTER = "\\d{1,9} (warning|error)s?( and \\d{1,9} errors?)? generated\\.\\n"
            + "|(libEGL warning: |MESA-LOADER: |MESA: error: ZINK|pci id for fd |Failed to create .* for shader cache).*\\n+";

    /** Builds that overlap share one. */
    private static @Nullable Diversion diversion;

    private static int running;

    private CompilerChatter() {}

    public static <T> T without(Supplier<T> build) {
        begin();
        try {
            return build.get();
        } finally {
            end();
        }
    }

    private static synchronized void begin() {
        if (running++ == 0) {
            diversion = Diversion.start(DESCRIPTOR);
        }
    }

    private static synchronized void end() {
        if (--running > 0 || diversion == null) {
            return;
        }
        byte[] written = diversion.end();
        diversion = null;
        if (written.length > 0) {
            // This character set carries any bytes through unchanged.
            String rest = new String(written, StandardCharsets.ISO_8859_1).replaceAll(CHATTER, "");
            try {
                new FileOutputStream(FileDescriptor.err).write(rest.getBytes(StandardCharsets.ISO_8859_1));
            } catch (IOException _) {
                // Its writers could not have reached the stream either.
            }
        }
    }
}
