package org.gleba.interop.backend;

/** Rows of {@code width} bytes, stacked in slices: what a driver can copy or fill without a kernel. */
public record Box(long width, long rows, long slices) {
    /** Each row has a fixed cost, which a kernel does not pay. */
    private static final long NARROWEST_ROW = 512;
    /** Past this, a kernel moves a GPU's own memory up to 2.5 times as fast as its copy engine. */
    private static final long MOST_WITHIN_A_GPU = 1L << 20;
    /** Past this, a kernel on all cores is faster than one core. */
    private static final long MOST_FOR_ONE_CORE = 4L << 20;

    /**
     * Where a box lies in some memory. Rows rise and do not overlap, and likewise slices, whose pitch is a multiple of
     * the rows'. All are in bytes.
     */
    public record Place(long memory, long offset, long rowPitch, long slicePitch) {
        /** From the start of the memory. */
        public long offsetOf(long slice, long row) {
            return offset + slice * slicePitch + row * rowPitch;
        }
    }

    public long bytes() {
        return width * rows * slices;
    }

    /** Whether a GPU's driver moves it over a bus as fast as a kernel would. */
    public boolean suitsBus() {
        return width >= NARROWEST_ROW;
    }

    /** Whether a GPU's driver moves it within the GPU's memory in about the time that a launch takes. */
    public boolean suitsCopyEngine() {
        return width >= NARROWEST_ROW && bytes() <= MOST_WITHIN_A_GPU;
    }

    /** Whether one processor core moves it as fast as a kernel would. */
    public boolean suitsOneCore() {
        return width >= NARROWEST_ROW && bytes() <= MOST_FOR_ONE_CORE;
    }
}
