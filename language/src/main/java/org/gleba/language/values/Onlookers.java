package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.instrumentation.ProbeNode;

/** Tells the work of a tool, such as a debugger, from that of the script which it has stopped. */
public final class Onlookers {
    private Onlookers() {}

    /**
     * Whether this thread is inside a tool's event. The stack says so at no cost to the events, but slowly: ask only on
     * the way to an error.
     */
    @TruffleBoundary
    public static boolean haveThisThread() {
        String probe = ProbeNode.class.getName();
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(probe)));
    }

    /**
     * Throws the error of a read, except to a tool, which gets it as the value. Truffle's DAP server leaves a request
     * for variables unanswered if any of them throws.
     */
    @TruffleBoundary
    public static Object showOrThrow(GlebaException failure) {
        if (!haveThisThread()) {
            throw failure;
        }
        return new ErrorValue(failure);
    }
}
