package org.gleba.interop.gpu;

import java.util.Arrays;
import java.util.List;
import org.gleba.interop.ir.DType;

/** Stands for a view's elements at one moment, so that what was found out about them can be kept. */
public record Revision(long version, DType dtype, long offset, List<Long> shape, List<Long> strides) {
    /** For a buffer with elements, while its context's lock is held. */
    public static Revision of(Buffer buffer) {
        return new Revision(
                buffer.allocation.version(), buffer.dtype(), buffer.offset, boxed(buffer.shape), boxed(buffer.strides));
    }

    /** Whether the elements are sure to be as they were at {@code earlier}, which is of the same memory. */
    public boolean isStill(Revision earlier) {
        return version >= 0 && equals(earlier);
    }

    /** The same object for all views of one buffer, which is reachable as long as any of them is. */
    public static Object memoryOf(Buffer buffer) {
        return buffer.allocation;
    }

    private static List<Long> boxed(long[] numbers) {
        return Arrays.stream(numbers).boxed().toList();
    }
}
