package org.gleba.interop.gpu;

/** Is told of a thread's device work, with the context's lock held. Its own device work is not observed. */
public interface Observer {
    /** Whether a graph must be replayed step by step for it, even where the driver could replay it whole. */
    default boolean needsSteps() {
        return true;
    }

    /** Nothing of the operation has been ordered yet, so this may do device work. */
    default void described(Operation operation) {}

    /** The queue has been told what to wait for, and the driver's call comes next. This may only set markers. */
    default void before(Operation operation, Queue queue) {}

    /** The driver's call has just succeeded. This may only set markers. */
    default void after(Operation operation, Queue queue) {}

    /** The operation is over for the host, so this may do device work. */
    default void ended(Operation operation) {}

    /** The operation went into a graph instead of running. A replay's step has the same command. */
    default void recorded(Operation operation) {}

    /** Something threw, at any point after the operation was submitted. This must not fail. */
    default void failed(Operation operation) {}
}
