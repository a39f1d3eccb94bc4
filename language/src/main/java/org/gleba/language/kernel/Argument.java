package org.gleba.language.kernel;

import org.gleba.interop.ir.BufferType;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.TextureType;

/** What a kernel is specialised on in one of its arguments. */
public sealed interface Argument {
    /** Buffers are numbered from 0, in order. */
    record Buffer(BufferType type) implements Argument {}

    /** Takes {@link org.gleba.interop.ir.build.TextureArray#BUFFERS} of the buffers' numbers. */
    record Texture(TextureType type) implements Argument {}

    /** Passed at each launch. The leaves of all such arguments are numbered from 0, in order. */
    record Value(DType type) implements Argument {}

    /** Compiled in: a {@code const} parameter's value, a function or a dtype. */
    record Fixed(Outer value) implements Argument {}
}
