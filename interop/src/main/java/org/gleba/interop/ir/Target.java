package org.gleba.interop.ir;

/**
 * What a kernel's code may depend on in a device.
 *
 * @param warpSize 0 where there are no shuffles
 * @param cpuLike whether a block's threads take turns on one core, so that plain loops beat trees of barriers
 * @param maxBlock the most threads in a block
 * @param sharedBytes the most shared memory in a block
 * @param loopLimit the rounds, in all of a thread's loops, after which the driver ends them; 0 if it never does
 * @param maxBuffers the most pointers among a kernel's parameters, where their number has a limit of its own
 */
public record Target(
        boolean f64,
        boolean atomics64,
        int warpSize,
        boolean cpuLike,
        int maxBlock,
        int sharedBytes,
        int loopLimit,
        int maxBuffers) {
    /** The most private array memory that one thread may have, on any device. */
    public static final int PRIVATE_BYTES = 16 * 1024;

    public Target(boolean f64, boolean atomics64, int warpSize, boolean cpuLike, int maxBlock, int sharedBytes) {
        this(f64, atomics64, warpSize, cpuLike, maxBlock, sharedBytes, 0, Integer.MAX_VALUE);
    }

    /**
     * Whether a thread gains by having several accesses in flight. The driver that limits loops runs on the processor,
     * where each access costs it much time to compile.
     */
    public boolean hidesLatency() {
        return !cpuLike && loopLimit == 0;
    }
}
