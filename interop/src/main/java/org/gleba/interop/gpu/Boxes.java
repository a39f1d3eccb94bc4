package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.backend.Box;
import org.jspecify.annotations.Nullable;

/** Buffers of one shape as a box that a driver can move by rows. The places are in the order of the buffers. */
record Boxes(Box box, List<Box.Place> places) {
    /** Null unless each has contiguous rows that rise evenly, in slices that do too. They are open and not empty. */
    static @Nullable Boxes of(Buffer... buffers) {
        Iteration walk = Iteration.over(buffers);
        int last = walk.rank() - 1;
        if (last > 2) {
            return null;
        }
        long size = buffers[0].dtype().size();
        Box box = new Box(walk.columns() * size, last > 0 ? walk.extent(last - 1) : 1, last > 1 ? walk.extent(0) : 1);
        List<Box.Place> places = new ArrayList<>();
        for (int i = 0; i < buffers.length; i++) {
            long rowPitch = last > 0 ? walk.stride(i, last - 1) * size : box.width();
            long slicePitch = last > 1 ? walk.stride(i, 0) * size : rowPitch * box.rows();
            if (walk.stride(i, last) != 1
                    || rowPitch < box.width()
                    || slicePitch < rowPitch * box.rows()
                    || slicePitch % rowPitch != 0) {
                return null;
            }
            places.add(new Box.Place(buffers[i].openBlock().handle, buffers[i].offset, rowPitch, slicePitch));
        }
        return new Boxes(box, places);
    }

    Box.Place into() {
        return places.getFirst();
    }

    Box.Place from() {
        return places.getLast();
    }
}
