package org.gleba.interop.loader;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** One of the process's streams, led for a while into a file with no name, which on Linux is only in memory. */
final class Diversion {
    private static final int PIECE = 1 << 16;

    private final int descriptor;
    private final int original;
    private final int sink;

    private Diversion(int descriptor, int original, int sink) {
        this.descriptor = descriptor;
        this.original = original;
        this.sink = sink;
    }

    /** Null where it cannot be done: the stream is closed, or this is Windows, where a driver has its own C library. */
    static @Nullable Diversion start(int descriptor) {
        int original = Host.current().family() == Host.Family.WINDOWS ? -1 : Libc.call("dup", descriptor, 0, 0);
        if (original < 0) {
            return null;
        }
        int sink = namelessFile();
        if (sink < 0) {
            Libc.call("close", original, 0, 0);
            return null;
        }
        Diversion diversion = new Diversion(descriptor, original, sink);
        diversion.leadTo(sink);
        return diversion;
    }

    private static int namelessFile() {
        try (Arena arena = Arena.ofConfined()) {
            if (Linker.nativeLinker().defaultLookup().find("memfd_create").isPresent()) {
                return Libc.call("memfd_create", arena.allocateFrom("gleba").address(), 0, 0);
            }
            long name = arena.allocateFrom(System.getProperty("java.io.tmpdir") + "/gleba-XXXXXX")
                    .address();
            int file = Libc.call("mkstemp", name, 0, 0);
            Libc.call("unlink", name, 0, 0);
            return file;
        }
    }

    /** Puts the stream back, and gives what was written to it. */
    byte[] end() {
        leadTo(original);
        Libc.call("close", original, 0, 0);
        Libc.call("lseek", sink, 0, 0);
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment piece = arena.allocate(PIECE);
            int count = Libc.call("read", sink, piece.address(), PIECE);
            while (count > 0) {
                written.writeBytes(piece.asSlice(0, count).toArray(ValueLayout.JAVA_BYTE));
                count = Libc.call("read", sink, piece.address(), PIECE);
            }
        }
        Libc.call("close", sink, 0, 0);
        return written.toByteArray();
    }

    private void leadTo(int target) {
        Libc.call("fflush", 0, 0, 0);
        Libc.call("dup2", target, descriptor, 0);
    }
}
