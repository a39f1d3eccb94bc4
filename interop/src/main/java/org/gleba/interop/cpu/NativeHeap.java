package org.gleba.interop.cpu;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/**
 * Memory from the C library, since closing an arena that any thread may use stops every thread. It keeps count, because
 * Linux promises more than it has and later kills the process.
 */
final class NativeHeap {
    static final int ALIGNMENT = 128;
    /** Before each block lie what malloc gave and the block's size. */
    private static final int HEADER = 2 * Long.BYTES;

    private final long capacity;
    private long used;

    NativeHeap(long capacity) {
        this.capacity = capacity;
    }

    synchronized long allocate(long bytes) {
        long start = bytes > capacity - used ? 0 : Library.malloc(bytes + HEADER + ALIGNMENT);
        if (start == 0) {
            throw new GlebaError(
                    ErrorKind.MEMORY,
                    "the cpu device has no room for " + bytes + " more bytes",
                    "buffers may take " + capacity + " bytes in all, and " + used + " are in use");
        }
        used += bytes;
        long address = (start + HEADER + ALIGNMENT - 1) & -ALIGNMENT;
        AddressSpace.ALL.set(ValueLayout.JAVA_LONG_UNALIGNED, address - HEADER, start);
        AddressSpace.ALL.set(ValueLayout.JAVA_LONG_UNALIGNED, address - Long.BYTES, bytes);
        return address;
    }

    synchronized void free(long address) {
        used -= AddressSpace.ALL.get(ValueLayout.JAVA_LONG_UNALIGNED, address - Long.BYTES);
        Library.free(AddressSpace.ALL.get(ValueLayout.JAVA_LONG_UNALIGNED, address - HEADER));
    }

    private static final class Library {
        private static final MethodHandle MALLOC = link("malloc");
        private static final MethodHandle FREE = link("free");

        static long malloc(long bytes) {
            return call(MALLOC, bytes);
        }

        static void free(long address) {
            call(FREE, address);
        }

        /** Linking a second shape of call is slow, so free is given a result too: a register that nobody reads. */
        private static MethodHandle link(String name) {
            Linker linker = Linker.nativeLinker();
            return linker.downcallHandle(
                    linker.defaultLookup().findOrThrow(name),
                    FunctionDescriptor.of(ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG));
        }

        private static long call(MethodHandle function, long argument) {
            try {
                return (long) function.invokeExact(argument);
            } catch (RuntimeException | Error e) {
                throw e;
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
