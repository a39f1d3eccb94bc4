package org.gleba.interop.gl.base;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** Takes work to where an OpenGL context is current. */
interface Executor {
    /** Whether this thread is in the middle of work that it was given. */
    boolean isInside();

    /** Whether this thread may give it work now. */
    default boolean isUsableHere() {
        return true;
    }

    /** Returns when the work is done, and throws what it threw. */
    void run(Runnable work);

    /** Work is done in the order in which it was given. What this throws, a later {@link #run} may throw, undone. */
    void post(Runnable work);

    /** As {@link #post}, from any thread. */
    default void postWhenUsable(Runnable work) {
        post(work);
    }

    /** The work is about to bind to the texture or image unit of that number. */
    default void claimUnit(int unit) {}

    /** Throws the first failure of posted work that nothing has thrown yet. */
    default void raisePosted() {}

    /** Whether {@link #run} would have to wait for other work first. */
    boolean isBusy();

    /** Why it takes no work from this thread. */
    default GlebaError refusal() {
        return new GlebaError(ErrorKind.CLOSED, "the OpenGL context is closed");
    }

    /** Does this as the last work. */
    void close(Runnable last);
}
