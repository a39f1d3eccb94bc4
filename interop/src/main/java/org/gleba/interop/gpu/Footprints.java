package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/** Takes views apart into plain bytes and numbers, and puts them together again. */
public final class Footprints {
    private Footprints() {}

    /**
     * A run of bytes that holds some views, and that overlaps no other.
     *
     * @param start where it starts in its block of memory
     */
    public record Footprint(Buffer bytes, long start, List<Buffer> views) {
        /** In bytes, of the view's element whose indices are all 0. */
        public long offsetOf(Buffer view) {
            return view.offset - start;
        }
    }

    /** Views that overlap or touch, if only through others, come to share a footprint. None may be empty. */
    public static List<Footprint> of(List<Buffer> views) {
        Map<Object, List<Buffer>> byBlock = new LinkedHashMap<>();
        for (Buffer view : views) {
            view.requireOpen();
            byBlock.computeIfAbsent(view.allocation, _ -> new ArrayList<>()).add(view);
        }
        List<Footprint> footprints = new ArrayList<>();
        for (List<Buffer> neighbours : byBlock.values()) {
            neighbours.sort(Comparator.comparingLong(view -> view.span().first()));
            List<Buffer> run = new ArrayList<>();
            long end = 0;
            for (Buffer view : neighbours) {
                if (!run.isEmpty() && view.span().first() > end) {
                    footprints.add(covering(run, end));
                    run.clear();
                }
                run.add(view);
                end = Math.max(end, view.span().end());
            }
            footprints.add(covering(run, end));
        }
        return footprints;
    }

    private static Footprint covering(List<Buffer> run, long end) {
        long start = run.getFirst().span().first();
        long[] shape = {end - start};
        Buffer bytes = new Buffer(run.getFirst().allocation, Scalar.U8, shape, new long[] {1}, start, false);
        return new Footprint(bytes, start, List.copyOf(run));
    }

    /** Null unless it is aligned, lies within the contiguous {@code bytes}, and has no more distinct elements than fit. */
    public static @Nullable Buffer view(Buffer bytes, DType dtype, long[] shape, long[] strides, long offset) {
        long room = bytes.bytes();
        if (shape.length != strides.length || shape.length > Shapes.MAX_RANK || offset < 0 || offset > room) {
            return null;
        }
        try {
            long first = offset;
            long end = offset + dtype.size();
            long filled = dtype.size();
            for (int axis = 0; axis < shape.length; axis++) {
                if (shape[axis] < 1) {
                    return null;
                }
                long travel = Math.multiplyExact(Math.multiplyExact(shape[axis] - 1, strides[axis]), dtype.size());
                first = Math.addExact(first, Math.min(travel, 0));
                end = Math.addExact(end, Math.max(travel, 0));
                filled = Math.multiplyExact(filled, strides[axis] == 0 ? 1 : shape[axis]);
            }
            Shapes.checkedSize(shape);
            boolean fits = first >= 0 && end <= room && filled <= room;
            return fits && (bytes.offset + offset) % dtype.alignment() == 0
                    ? new Buffer(bytes.allocation, dtype, shape, strides, bytes.offset + offset, false)
                    : null;
        } catch (ArithmeticException _) {
            return null;
        }
    }
}
