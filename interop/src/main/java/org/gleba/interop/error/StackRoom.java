package org.gleba.interop.error;

/**
 * Overflows the stack now, at a harmless place, unless it has room. Work that initialises classes asks first, since a
 * class whose initialiser overflows is broken for the rest of the process.
 */
public final class StackRoom {
    /** Each takes about 100 bytes when compiled, and twice that in the interpreter. */
    private static final int CALLS = 1000;

    private StackRoom() {}

    public static void require() {
        descend(CALLS, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
    }

    /** The numbers are needed after the call, so even a compiled frame holds them. */
    private static long descend(
            int calls, long a, long b, long c, long d, long e, long f, long g, long h, long i, long j) {
        if (calls == 0) {
            return a;
        }
        long below = descend(calls - 1, b, c, d, e, f, g, h, i, j, a + 1);
        return ((((below ^ a) * b ^ c) * d ^ e) * f ^ g) * h ^ (below + i) * j;
    }
}
