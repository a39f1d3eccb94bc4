package org.gleba.language.arrays;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.KnownView;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Slice;
import org.jspecify.annotations.Nullable;

/** A place where buffers are indexed. It remembers its last view, which a loop mostly takes again. */
public final class ViewSite {
    /** A race between threads only loses it. */
    private @Nullable Taken last;

    @SuppressWarnings("ArrayRecordComponent")
    private record Taken(Object[] subscripts, KnownView view) {}

    /** What {@code array[subscripts]} gives. */
    @TruffleBoundary
    public Object index(ArrayValue array, Object[] subscripts) {
        Buffer known = recall(array, subscripts);
        if (known != null) {
            return array.wrap(known);
        }
        Object element = array.index(subscripts);
        if (element instanceof ArrayValue view) {
            remember(array, subscripts, view.buffer());
        }
        return element;
    }

    /** As {@link ArrayValue#part}. */
    @Nullable
    Buffer part(ArrayValue array, Object[] subscripts) {
        Buffer part = recall(array, subscripts);
        if (part == null) {
            part = array.part(subscripts);
            if (part != null) {
                remember(array, subscripts, part);
            }
        }
        return part;
    }

    private @Nullable Buffer recall(ArrayValue array, Object[] subscripts) {
        Taken taken = last;
        if (taken == null || taken.subscripts.length != subscripts.length) {
            return null;
        }
        for (int i = 0; i < subscripts.length; i++) {
            if (!isSame(taken.subscripts[i], subscripts[i])) {
                return null;
            }
        }
        return taken.view.of(array.buffer());
    }

    private static boolean isSame(Object known, Object given) {
        return known == given || (known instanceof Slice slice ? slice.isSame(given) : known.equals(given));
    }

    private void remember(ArrayValue array, Object[] subscripts, Buffer view) {
        for (Object subscript : subscripts) {
            // Any other can change, and selects a copy.
            if (!(subscript instanceof Slice || subscript instanceof Long || subscript == Nil.VALUE)) {
                return;
            }
        }
        last = new Taken(subscripts, new KnownView(array.buffer(), view));
    }
}
