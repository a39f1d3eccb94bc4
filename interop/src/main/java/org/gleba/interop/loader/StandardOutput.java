package org.gleba.interop.loader;

import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Catches what native code writes to the process's standard output, which is the only place kernels print to. */
public final class StandardOutput {
    private static final int DESCRIPTOR = 1;

    private StandardOutput() {}

    /** The reader gets what was written during the work, even if that fails. */
    public static synchronized void capture(Runnable work, Consumer<String> reader) {
        Diversion diversion = Diversion.start(DESCRIPTOR);
        try {
            work.run();
        } finally {
            if (diversion != null) {
                reader.accept(new String(diversion.end(), StandardCharsets.UTF_8));
            }
        }
    }
}
