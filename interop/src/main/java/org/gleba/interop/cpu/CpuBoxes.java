package org.gleba.interop.cpu;

import org.gleba.interop.backend.Box;
import org.gleba.interop.backend.DriverMemory;

/** Copies and fills boxes row by row. All memory is the host's already. */
final class CpuBoxes implements DriverMemory {
    private final CpuContext context;

    CpuBoxes(CpuContext context) {
        this.context = context;
    }

    @Override
    public boolean suitsCopy(Box box, Box.Place into, Box.Place from, boolean overBus) {
        return box.suitsOneCore();
    }

    @Override
    public void copy(long stream, Box box, Box.Place into, Box.Place from) {
        for (long slice = 0; slice < box.slices(); slice++) {
            for (long row = 0; row < box.rows(); row++) {
                context.copy(
                        stream,
                        into.memory(),
                        into.offsetOf(slice, row),
                        from.memory(),
                        from.offsetOf(slice, row),
                        box.width());
            }
        }
    }

    @Override
    public boolean suitsFill(Box box, Box.Place place) {
        return box.suitsOneCore();
    }

    @Override
    public void fill(long stream, Box box, Box.Place place, int pattern, int width) {
        context.fill(stream, place.memory(), place.offset(), box.width(), pattern, width);
        // With no pitch, the source is that first row each time.
        copy(stream, box, place, new Box.Place(place.memory(), place.offset(), 0, 0));
    }

    @Override
    public long register(long address, long bytes) {
        return address;
    }

    @Override
    public void unregister(long memory, long address) {}
}
