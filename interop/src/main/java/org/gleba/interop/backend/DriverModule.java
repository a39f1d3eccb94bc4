package org.gleba.interop.backend;

import java.util.List;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.SourceTree;
import org.jspecify.annotations.Nullable;

/** Code that someone else wrote, built and loaded. Its context's rule about threads holds for it too. */
public interface DriverModule {
    /** The names of its kernels as a user writes them, templates included. */
    List<String> kernels();

    /** The compiler's warnings, which are the same when the code came from the cache. */
    List<Diagnostic> diagnostics();

    /**
     * Null if there is no such kernel. A template's name comes with its arguments, and may need compiling. The caller
     * asks once for each name.
     */
    @Nullable
    DriverFunction function(String name);

    /** Null if there is no such variable. */
    @Nullable
    Global global(String name);

    /** The names of the variables that {@link #global} finds. */
    List<String> globals();

    /** What it was built from, with the headers as they were then; null for code that came compiled. */
    default @Nullable SourceTree sources() {
        return null;
    }

    /** No queued work uses its kernels or variables any more. */
    void close();

    /** A variable in device memory: an array of that shape, which has no axes for a single value. */
    record Global(long memory, long bytes, @Nullable CLayout element, List<Long> shape) {}
}
