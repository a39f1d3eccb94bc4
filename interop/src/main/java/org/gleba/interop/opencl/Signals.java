package org.gleba.interop.opencl;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Optional;
import org.gleba.interop.loader.Host;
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
    private static final String LLVM_SET_INTERRUPT_FUNCTION = "_ZN4llvm3sys20SetInterruptFunctionEPFvvE";
    private static final FunctionDescriptor THREE_WORDS = FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG);

    private final Arena arena = Arena.ofConfined();
    /** There is no signal 0, so its place is for the handler of the moment. */
    private final Slots saved = new Slots(arena, (COUNT + 1) * SLOTS_EACH);

    /** Linked on first use, which never comes on Windows. */
    private static final class Libc {
        static final MethodHandle SIGACTION = link("sigaction");
        static final MethodHandle SETENV = link("setenv");

        private static MethodHandle link(String name) {
            return Signals.link(Linker.nativeLinker().defaultLookup().findOrThrow(name));
        }
    }

    Signals() {
        for (int signal = 1; signal < COUNT; signal++) {
            call(Libc.SIGACTION, signal, 0, saved.address(signal * SLOTS_EACH));
        }
    }

    /** Asks PoCL not to catch division by zero, unless libjsig is there to chain its handler behind the JVM's. */
    void declinePoclHandler() {
        String preloaded = System.getenv("LD_PRELOAD");
        if (COUNT > 0 && (preloaded == null || !preloaded.contains("libjsig"))) {
            call(Libc.SETENV, arena.allocateFrom("POCL_SIGFPE_HANDLER").address(), arena.allocateFrom("0").address(), 1);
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
                return settle(link(function.get()));
            }
        }
        return false;
    }

    private boolean settle(MethodHandle setInterruptFunction) {
        // LLVM's own removal of its handlers also looks like no change, so only an undisturbed run of calls counts.
        int quiet = 0;
        for (int attempt = 0; attempt < MAX_ATTEMPTS && quiet < 3; attempt++) {
            call(setInterruptFunction, 0, 0, 0);
            quiet = restore() ? 0 : quiet + 1;
        }
        return quiet == 3;
    }

    /** Says whether any handler had changed. */
    private boolean restore() {
        boolean changed = false;
        for (int signal = 1; signal < COUNT; signal++) {
            if (call(Libc.SIGACTION, signal, 0, saved.address(0)) == 0 && saved.get(0) != saved.get(signal * SLOTS_EACH)) {
                call(Libc.SIGACTION, signal, saved.address(signal * SLOTS_EACH), 0);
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

    /** All three functions take their arguments in registers, so one shape serves them and only one is linked. */
    private static MethodHandle link(MemorySegment function) {
        return Linker.nativeLinker().downcallHandle(function, THREE_WORDS);
    }

    private static int call(MethodHandle function, long first, long second, long third) {
        try {
            return (int) function.invokeExact(first, second, third);
        } catch (Error | RuntimeException unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }
}
