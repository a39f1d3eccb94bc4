package org.gleba.interop.gpu;

/** The driver's side of an {@link Operation}. */
interface Command {
    /** Queues the work, which has been ordered and has taken the queue's latest tick. */
    void issue(Queue queue);

    /** What the host must do once the work is queued, such as reading back what it prints. */
    default void complete(Queue queue) {}

    /** Whether it waits for its own work, which a driver's graph cannot do. */
    default boolean needsHost() {
        return false;
    }

    /** Keeps the code that it runs loaded, for a graph, until {@link #release}. */
    default void retain() {}

    default void release() {}

    /** The same work, in a form that later operations do not change. It may be issued any number of times. */
    default Command frozen() {
        return this;
    }
}
