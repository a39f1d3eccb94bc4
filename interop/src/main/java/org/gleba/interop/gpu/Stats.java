package org.gleba.interop.gpu;

/** Counts of what a context has done so far. */
public final class Stats {
    long launches;
    long compiles;
    long allocations;
    long transfers;
    long copies;

    Stats() {}

    void count(Operation.Kind kind) {
        switch (kind) {
            case LAUNCH, LIBRARY -> launches++;
            case COPY, FILL, PEER_COPY -> copies++;
            default -> {}
        }
    }

    Stats copy() {
        Stats copy = new Stats();
        copy.launches = launches;
        copy.compiles = compiles;
        copy.allocations = allocations;
        copy.transfers = transfers;
        copy.copies = copies;
        return copy;
    }

    public long launches() {
        return launches;
    }

    /** Kernels that were loaded, whether from the compiler or from the disk cache. */
    public long compiles() {
        return compiles;
    }

    /** Buffers that were given memory, whether by the pool or by the driver. */
    public long allocations() {
        return allocations;
    }

    /** Copies and fills that the driver did without a kernel, other than those by way of the host. */
    public long copies() {
        return copies;
    }

    /** Copies to or from the host or another context. */
    public long transfers() {
        return transfers;
    }
}
