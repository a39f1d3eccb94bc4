package org.gleba.interop.gpu;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one launch of a {@link ForeignKernel}: the bytes of its values, and the buffers whose places in
 * memory are filled in when it is certain that they are still open.
 */
public final class ForeignArguments {
    /** The place of what is only ordered. */
    static final int NOWHERE = -1;

    final long[] words;
    /** Where the global ids start, if not at 0. */
    long @Nullable [] origin;
    /** The latest first. */
    @Nullable
    Use uses;

    @Nullable
    ForeignTextures textures;

    /**
     * A buffer that the kernel is given.
     *
     * @param at where among the words' bytes it goes
     * @param asAddress whether it takes up eight bytes there, rather than a pointer's three words
     */
    record Use(
            Buffer buffer,
            int position,
            int at,
            boolean asAddress,
            boolean written,
            @Nullable Use next) {}

    public ForeignArguments(ForeignKernel kernel) {
        words = new long[kernel.wordCount()];
    }

    public void startAt(LaunchSize.Extent offset) {
        origin = new long[] {offset.x(), offset.y(), offset.z()};
    }

    /** Sets the low {@code size} bytes of {@code bits} at a place, counted in bytes, that was not set before. */
    public void put(int at, int size, long bits) {
        long value = size == Long.BYTES ? bits : bits & ((1L << (size * Byte.SIZE)) - 1);
        int shift = at % Long.BYTES * Byte.SIZE;
        words[at / Long.BYTES] |= value << shift;
        // A packed struct's field may straddle two words.
        if (shift + size * Byte.SIZE > Long.SIZE) {
            words[at / Long.BYTES + 1] |= value >>> (Long.SIZE - shift);
        }
    }

    /** Sets all the bytes of a value. */
    public void put(int at, MemorySegment bytes) {
        MemorySegment.copy(bytes, 0, MemorySegment.ofArray(words), at, bytes.byteSize());
    }

    /** For the parameter at {@code position}, which the driver knows as a pointer. */
    public void putPointer(int position, int at, Buffer buffer, boolean written) {
        uses = new Use(buffer, position, at, false, written, uses);
    }

    public ForeignTextures textures() {
        if (textures == null) {
            textures = new ForeignTextures();
        }
        return textures;
    }

    /** Orders the launch by a buffer that takes no place among the words. */
    void order(int position, Buffer buffer, boolean written) {
        uses = new Use(buffer, position, NOWHERE, false, written, uses);
    }

    /** For a pointer that the driver sees only as bytes: a binary's parameter, or a field of a struct. */
    public void putAddress(int position, int at, Buffer buffer, boolean written) {
        uses = new Use(buffer, position, at, true, written, uses);
    }
}
