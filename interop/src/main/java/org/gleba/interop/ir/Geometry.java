package org.gleba.interop.ir;

/** How many threads run on each axis, and in blocks of what shape. All are positive. */
public record Geometry(int x, int y, int z, int blockX, int blockY, int blockZ) {
    public int threads(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    public int block(int axis) {
        return axis == 0 ? blockX : axis == 1 ? blockY : blockZ;
    }

    /** The number of blocks, of which the last may be partly used. */
    public int grid(int axis) {
        return Math.ceilDiv(threads(axis), block(axis));
    }

    public int threadsPerBlock() {
        return blockX * blockY * blockZ;
    }
}
