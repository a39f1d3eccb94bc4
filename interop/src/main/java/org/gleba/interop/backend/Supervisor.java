package org.gleba.interop.backend;

/** Whoever may stop the script that a thread is running. Its methods are called on that thread, and stop it by throwing. */
public interface Supervisor {
    /** How many small steps of work, such as rounds of a kernel's loop, are charged at a time. */
    int STEPS_PER_CHARGE = 1024;

    Supervisor NONE = new Supervisor() {};

    /** Throws if the script is to stop. The thread is also interrupted when that begins to hold. */
    default void poll() {}

    /** What asks a kernel to {@link #poll} while it runs. */
    default Doorbell doorbell() {
        return new Doorbell();
    }

    /** Whether the script's work is rationed, so that a kernel on this thread must {@link #charge} for its own. */
    default boolean isMetering() {
        return false;
    }

    /** Pays for {@link #STEPS_PER_CHARGE} steps, and throws if the ration is used up. */
    default void charge() {}
}
