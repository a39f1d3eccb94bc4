package org.gleba.interop.gpu;

import org.jspecify.annotations.Nullable;

/** How a view lies in its buffer, so that a loop can take it again, of any buffer like that. It holds no memory. */
public final class KnownView {
    private final Placement whole;
    private final Placement part;

    /** The view is one that {@link Views} made of the buffer. */
    public KnownView(Buffer buffer, Buffer view) {
        whole = buffer.placement;
        part = view.placement;
    }

    /** Null if the buffer's elements lie otherwise. */
    public @Nullable Buffer of(Buffer buffer) {
        buffer.requireOpen();
        Placement given = buffer.placement;
        boolean alike = given == whole || (given.offset == whole.offset && given.isLaidOutAs(whole));
        return alike ? new Buffer(buffer.allocation, part, false) : null;
    }
}
