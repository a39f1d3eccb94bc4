package org.gleba.interop.opencl;

import org.gleba.interop.foreign.ForeignType;

/** A pointer parameter of a foreign kernel, whose words start at {@code word}. */
record PointerArgument(String name, ForeignType.Pointer type, int word) {
    long memory(long[] words) {
        return words[word];
    }

    long offset(long[] words) {
        return words[word + 1];
    }

    long bytes(long[] words) {
        return words[word + 2];
    }

    void set(long[] words, long memory, long offset, long bytes) {
        words[word] = memory;
        words[word + 1] = offset;
        words[word + 2] = bytes;
    }

    /** Whether no sub-buffer can start where it does. The alignment is a power of two. */
    boolean isMisaligned(long[] words, long alignment) {
        return (offset(words) & (alignment - 1)) != 0 && bytes(words) != 0;
    }

    boolean overlaps(PointerArgument other, long[] words) {
        return memory(words) == other.memory(words)
                && Math.max(offset(words), other.offset(words))
                        < Math.min(offset(words) + bytes(words), other.offset(words) + other.bytes(words));
    }
}
