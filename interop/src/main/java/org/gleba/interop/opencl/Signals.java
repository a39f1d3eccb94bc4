package org.gleba.interop.opencl;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.List;
import java.util.Optional;
import org.gleba.interop.loader.Host;
import org.gleba.interop.loader.Libc;
import org.gleba.interop.loader.NativeLibrary;
import org.gleba.interop.loader.Slots;

/**
 * A copy of the process's signal handlers, which closing puts back. PoCL and its LLVM install their own over the
 * JVM's, after which Java's division by zero no longer throws and builds fail at random.
 */
final class Signals implements AutoCloseable {
    /** One more than the last signal that is not a real-time one; Windows has none. */
    private static final int COUNT = Host.current().family() == Host.Family.WINDOWS ? 0 : 32;
    /** Room for a {@code struct sigaction}, which starts with the handler. */
    private static final int SLOTS_EACH = 32;

    private static final int MAX_ATTEMPTS = 100;
    private static final int QUIET_TURNS = 3;
    private static final String LLVM_SET_INTERRUPT_FUNCTION = "_ZN4llvm3sys20SetInterruptFunctionEPFvvE";

    private final Arena arena = Arena.ofConfined();
    /** There is no signal 0, so its place is for the handler of the moment. */
    private final Slots saved = new Slots(arena, (COUNT + 1) * SLOTS_EACH);

    Signals() {
        for (int signal = 1; signal < COUNT; signal++) {
            Libc.sigaction(signal, 0, saved.address(signal * SLOTS_EACH));
        }
    }

    /** Asks PoCL not to catch division by zero, unless libjsig is there to chain its handler behind the JVM's. */
    void declinePoclHandler() {
        if (COUNT > 0 && !Host.current().preloads().contains("libjsig")) {
            Libc.setenv("POCL_SIGFPE_HANDLER", "0");
        }
    }

    /**
     * Makes PoCL's LLVM install its handlers now, and takes them out again; it installs them only once. A signal that
     * arrives in between makes it forget that it has, hence the repeats. False if LLVM cannot be reached.
     */
    boolean settleLlvm() {
        for (String name : List.of("libpocl.so.2", "libpocl.2.dylib")) {
            SymbolLookup pocl = COUNT == 0 ? null : NativeLibrary.open(name);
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
            quiet = restore() ? 0 : quiet + 1;
            if (quiet == QUIET_TURNS) {
                return true;
            }
        }
        return false;
    }

    /** Says whether any handler had changed. */
    private boolean restore() {
        boolean changed = false;
        for (int signal = 1; signal < COUNT; signal++) {
            if (Libc.sigaction(signal, 0, saved.address(0)) && saved.get(0) != saved.get(signal * SLOTS_EACH)) {
                Libc.sigaction(signal, saved.address(signal * SLOTS_EACH), 0);
                changed = true;
            }
        }
        return changed;
    }

    @Override
    public void close() {
        restore();
        arena.close();
    }
}
