package org.gleba.interop.cpu;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** The C library's memory functions, which are linked when this class is first used. */
public final class CLibrary {
    private static final long HUGE_PAGE = 2L << 20;
    /** Linux's {@code MADV_HUGEPAGE}. */
    private static final int WANT_HUGE_PAGES = 14;

    private static final MethodHandle CALLOC = link("calloc");
    private static final MethodHandle FREE = link("free");
    private static final @Nullable MethodHandle ADVISE =
            System.getProperty("os.name").equals("Linux") ? link("madvise") : null;

    private CLibrary() {}

    /** The memory is cleared, so that no script sees what the process kept there before. Gives 0 if there is no room. */
    public static long allocate(long bytes) {
        long address = call(CALLOC, bytes, 1, 0);
        if (ADVISE != null && address != 0 && bytes >= 2 * HUGE_PAGE) {
            // Huge pages are far quicker to touch for the first time. If the advice is refused, nothing is lost.
            long first = (address + HUGE_PAGE - 1) & -HUGE_PAGE;
            call(ADVISE, first, (address + bytes - first) & -HUGE_PAGE, WANT_HUGE_PAGES);
        }
        return address;
    }

    public static void free(long address) {
        call(FREE, address, 0, 0);
    }

    /** Linking each shape of call is slow, so all have one. What a function lacks is a register that nobody reads. */
    private static MethodHandle link(String name) {
        Linker linker = Linker.nativeLinker();
        ValueLayout word = ValueLayout.JAVA_LONG;
        return linker.downcallHandle(
                linker.defaultLookup().findOrThrow(name), FunctionDescriptor.of(word, word, word, word));
    }

    private static long call(MethodHandle function, long first, long second, long third) {
        try {
            return (long) function.invokeExact(first, second, third);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
