package org.gleba.interop.gpu;

import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TextureType;

/** Moves texels between the two ways to hold channels: as a vector's lanes, or on a last axis of scalars. */
final class Channels {
    private Channels() {}

    /** A view with the first {@code count} channels of each texel on an added last axis. */
    static Buffer spread(Buffer texels, int count) {
        Views.Cut[] cuts = new Views.Cut[texels.rank() + 1];
        for (int axis = 0; axis < texels.rank(); axis++) {
            cuts[axis] = new Views.Run(0, texels.extent(axis), 1);
        }
        cuts[texels.rank()] = new Views.NewAxis();
        Scalar channel = texels.dtype().leaves().getFirst().type();
        return Views.range(Views.reinterpret(Views.cut(texels, cuts), channel), texels.rank(), 0, count);
    }

    /** Copies the format's channels. Either buffer may have them on an axis, and may have room for more. */
    static void copy(Buffer target, Buffer source, TextureType type, Stream stream) {
        if (target.rank() == source.rank() && target.dtype().equals(source.dtype())) {
            Copies.copy(target, source, stream);
        } else {
            Copies.copy(onAxis(target, type), onAxis(source, type), stream);
        }
    }

    private static Buffer onAxis(Buffer buffer, TextureType type) {
        return buffer.rank() > type.axes()
                ? buffer
                : spread(buffer, type.format().channels());
    }
}
