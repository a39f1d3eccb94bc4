package org.gleba.interop.ir;

/**
 * Where a kernel's {@code print} writes: an array of {@code u64} words. Word 0 counts the words that threads have
 * claimed after it, by an atomic add. A line is its site's number, then the bits of each value; one that would end past
 * {@link #WORDS} is not written.
 */
public final class PrintLog {
    public static final int WORDS = 1 << 18;

    private PrintLog() {}
}
