package org.gleba.interop.loader;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** The few POSIX functions that loading a driver takes. Their arguments travel in registers, so one shape serves all. */
public final class Libc {
    private static final int RTLD_LAZY = 1;
    private static final int RTLD_DEEPBIND = 8;
    private static final MethodHandle THREE_WORDS =
            Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG));

    private Libc() {}

    public static boolean sigaction(int signal, long action, long oldAction) {
        return call("sigaction", signal, action, oldAction) == 0;
    }

    public static void setenv(String name, String value) {
        try (Arena arena = Arena.ofConfined()) {
            call(
                    "setenv",
                    arena.allocateFrom(name).address(),
                    arena.allocateFrom(value).address(),
                    1);
        }
    }

    /** Loads a library so that its calls go past whatever was preloaded. Linux only. */
    static void openPastPreloads(String library) {
        try (Arena arena = Arena.ofConfined()) {
            call("dlopen", arena.allocateFrom(library).address(), RTLD_LAZY | RTLD_DEEPBIND, 0);
        }
    }

    static int call(String name, long first, long second, long third) {
        return call(Linker.nativeLinker().defaultLookup().findOrThrow(name), first, second, third);
    }

    /** Calls a function that takes at most three integers or pointers. */
    public static int call(MemorySegment function, long first, long second, long third) {
        try {
            return (int) THREE_WORDS.invokeExact(function, first, second, third);
        } catch (Error | RuntimeException unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }
}
