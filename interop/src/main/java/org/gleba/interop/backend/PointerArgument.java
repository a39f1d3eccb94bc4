package org.gleba.interop.backend;

import org.gleba.interop.foreign.ForeignType;

/** A pointer parameter of a foreign kernel, whose words start at {@code word}. */
public record PointerArgument(String name, ForeignType.Pointer type, int word) {
    public long memory(long[] words) {
        return words[word];
    }

    public long offset(long[] words) {
        return words[word + 1];
    }

    public long bytes(long[] words) {
        return words[word + 2];
    }

    public void set(long[] words, long memory, long offset, long bytes) {
        words[word] = memory;
        words[word + 1] = offset;
        words[word + 2] = bytes;
    }

    /** Whether the driver cannot start a buffer where it does. The alignment is a power of two. */
    public boolean isMisaligned(long[] words, long alignment) {
        return (offset(words) & (alignment - 1)) != 0 && bytes(words) != 0;
    }

    boolean overlaps(PointerArgument other, long[] words) {
        return memory(words) == other.memory(words)
                && Math.max(offset(words), other.offset(words))
                        < Math.min(offset(words) + bytes(words), other.offset(words) + other.bytes(words));
    }
}
