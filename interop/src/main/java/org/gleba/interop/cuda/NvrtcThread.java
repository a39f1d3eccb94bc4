package org.gleba.interop.cuda;

import java.util.concurrent.Callable;
import org.gleba.interop.loader.LargeStack;
import org.gleba.interop.loader.SignalHandlers;
import org.jspecify.annotations.Nullable;

/**
 * Runs NVRTC. Its front end takes over three signals while it works, so that Ctrl-C would end the process behind the
 * JVM's back, and returns them without their flags. The thread that waits keeps taking them back.
 */
final class NvrtcThread {
    private static final int SIGINT = 2;
    private static final int SIGTERM = 15;
    private static final int SIGXFSZ = 25;

    /** Compilations that overlap share one copy, since a later copy might be of NVRTC's own handlers. */
    private static @Nullable SignalHandlers handlers;

    private static int running;

    private NvrtcThread() {}

    static <T> T call(Callable<T> work) {
        SignalHandlers own = begin();
        try {
            return LargeStack.call(work, own::restoreAll);
        } finally {
            end(own);
        }
    }

    private static synchronized SignalHandlers begin() {
        if (handlers == null) {
            handlers = new SignalHandlers(SIGINT, SIGTERM, SIGXFSZ);
        }
        running++;
        return handlers;
    }

    private static synchronized void end(SignalHandlers own) {
        own.restoreAll();
        if (--running == 0) {
            handlers = null;
        }
    }
}
