package org.gleba.interop.backend;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Asks a thread that is running a kernel to poll its {@link Supervisor}. Unlike an interruption, it stops nothing. */
public final class Doorbell {
    private volatile @Nullable Thread wanted;

    public void ring(Thread thread) {
        wanted = thread;
        LockSupport.unpark(thread);
    }

    /** Whether it has rung for this thread since the thread last asked. */
    public boolean hasRung() {
        Thread thread = wanted;
        if (thread == null || !thread.equals(Thread.currentThread())) {
            return false;
        }
        wanted = null;
        return true;
    }
}
