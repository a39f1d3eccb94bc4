package org.gleba.interop.gpu;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** Turns what a launch did to the guard zones of its buffers into an error. It finds nothing unless checks are on. */
public final class Overruns {
    private @Nullable GlebaError first;

    /** Repairs the guards, so that the next launch is not blamed. {@code subject} names the argument and its kernel. */
    public void inspect(Buffer buffer, String subject) {
        Guards.Breach breach = Guards.inspect(buffer);
        if (breach != null && first == null) {
            int size = buffer.dtype().size();
            long origin = buffer.offset - buffer.allocation.start;
            long at = breach.before() ? -1 - breach.nearest() : buffer.allocation.bytes + breach.nearest();
            String place = buffer.isContiguous()
                    ? ", at element " + Math.floorDiv(at - origin, size) + " of " + buffer.size()
                    : "";
            first = new GlebaError(
                    ErrorKind.INDEX,
                    subject + " was written " + (breach.before() ? "before its start" : "past its end") + place,
                    "the stray writes reach " + (breach.farthest() == Guards.BYTES - 1 ? "at least " : "")
                            + (breach.farthest() + 1)
                            + " bytes outside; launch fewer threads, or test the index first");
        }
    }

    public void raiseAny() {
        if (first != null) {
            throw first;
        }
    }
}
