package org.gleba.language.runtime;

import org.gleba.language.values.DriverErrors;

/** What a context holds on devices. It is made when a script first touches one. */
public interface DeviceState extends DriverErrors {
    /** Ends an evaluation or a test: raises the kernel faults that are pending, or drops them if it has failed already. */
    void settle(boolean failed);

    /** Ends an evaluation that the embedder stopped, without waiting for the work that it queued. */
    void abandon();

    /** The host is about to print. */
    default void beforePrint() {}

    /** The context is closing. */
    void dispose();
}
