package org.gleba.interop.backend;

/**
 * A context's direct ways to others: in this process, and in others. A context in this process that has these is of
 * the same driver, and its streams can wait for this one's events. The rules of {@link DriverContext} hold here too.
 */
public interface DriverPeers {
    /** Differs between open contexts. */
    long identity();

    /** Lets this context's kernels and copies reach the other's memory, or stops that. Gives whether they now can. */
    boolean setAccess(DriverPeers other, boolean enabled);

    /** Whether {@link #copy} takes this box of several rows, and is no slower at it than gathering them first. */
    boolean suitsCopy(Box box, Box.Place into, Box.Place from);

    /** Queues a copy of the other context's device memory on a stream of this one. */
    void copy(long stream, Box box, Box.Place into, DriverPeers source, Box.Place from);

    /** A key by which another process can open a whole allocation of device memory. */
    byte[] exportMemory(long memory);

    /** The caller must keep within the size that this gives. Opening a key again gives the same memory. */
    Opened openMemory(byte[] key);

    /** Once for each opening. No queued work uses the memory any more. */
    void closeMemory(long memory);

    /** A new event that happens after the given one, with a key by which another process can open it. */
    Exported exportEvent(long event);

    /** An event without a time. */
    long openEvent(byte[] key);

    record Opened(long memory, long bytes) {}

    @SuppressWarnings("ArrayRecordComponent") // Nothing compares these.
    record Exported(long event, byte[] key) {}
}
