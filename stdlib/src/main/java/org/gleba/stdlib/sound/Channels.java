package org.gleba.stdlib.sound;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Shapes;

/** A sound is {@code [frames]} or {@code [frames, channels]}. */
final class Channels {
    /** Far more is a buffer with its axes the wrong way round. */
    private static final int MAX = 1024;

    private Channels() {}

    static int of(Buffer samples) {
        long channels = samples.rank() == 2 ? samples.extent(1) : samples.rank() == 1 ? 1 : 0;
        if (channels < 1 || channels > MAX) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a buffer of shape " + Shapes.describe(samples.shape()) + " is not a sound",
                    "a sound is [frames] or [frames, channels], with 1 to " + MAX + " channels");
        }
        return (int) channels;
    }
}
