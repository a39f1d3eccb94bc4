package org.gleba.interop.opencl;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.List;
import java.util.Optional;
import org.gleba.interop.loader.Host;
import org.gleba.interop.loader.Libc;
import org.gleba.interop.loader.NativeLibrary;
import org.gleba.interop.loader.SignalHandlers;

/**
 * A copy of the process's signal handlers, which closing puts back. PoCL and its LLVM install their own over the
 * JVM's, after which Java's division by zero no longer throws and builds fail at random.
 */
final class Signals implements AutoCloseable {
    private static final boolean HAS_SIGNALS = Host.current().family() != Host.Family.WINDOWS;
    /** Those that are not real-time ones. */
    private static final int COUNT = 31;

    private static final int MAX_ATTEMPTS = 100;
    private static final int QUIET_TURNS = 3;
    private static final String LLVM_SET_INTERRUPT_FUNCTION = "_ZN4llvm3sys20SetInterruptFunctionEPFvvE";

    private final SignalHandlers saved;

    Signals() {
        int[] all = new int[COUNT];
        for (int i = 0; i < COUNT; i++) {
            all[i] = i + 1;
        }
        saved = new SignalHandlers(all);
    }

    /** Asks PoCL not to catch division by zero, unless libjsig is there to chain its handler behind the JVM's. */
    void declinePoclHandler() {
        if (HAS_SIGNALS && !Host.current().preloads().contains("libjsig")) {
            Libc.setenv("POCL_SIGFPE_HANDLER", "0");
        }
    }

    /**
     * Makes PoCL's LLVM install its handlers now, and takes them out again; it installs them only once. A signal that
     * arrives in between makes it forget that it has, hence the repeats. False if LLVM cannot be reached.
     */
    boolean settleLlvm() {
        for (String name : List.of("libpocl.so.2", "libpocl.2.dylib")) {
            SymbolLookup pocl = HAS_SIGNALS ? NativeLibrary.open(name) : null;
            Optional<MemorySegment> function = pocl == null ? Optional.empty() : pocl.find(LLVM_SET_INTERRUPT_FUNCTION);
            if (function.isPresent()) {
                return settle(function.get());
            }
        }
        return false;
    }

    private boolean settle(MemorySegment setInterruptFunction) {
        int quiet = 0;
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            Libc.call(setInterruptFunction, 0, 0, 0);
            // When LLVM takes its handlers out itself, that too looks like no change, so one quiet turn is not enough.
            quiet = saved.restoreChanged() ? 0 : quiet + 1;
            if (quiet == QUIET_TURNS) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() {
        saved.restoreChanged();
    }
}
