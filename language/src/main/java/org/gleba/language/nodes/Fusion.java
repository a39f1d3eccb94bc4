package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import org.gleba.language.arrays.Deferred;
import org.gleba.language.values.Nil;
import org.jspecify.annotations.Nullable;

/**
 * The element-wise expressions of one frame that wait for their parents. They are computed before anything runs that
 * could change their operands. Until a function has met one, this costs it nothing.
 */
final class Fusion {
    /** Holds the latest one, which leads to the earlier ones. */
    private final int slot;

    @CompilationFinal
    private boolean used;

    Fusion(int slot) {
        this.slot = slot;
    }

    boolean isUsed() {
        return used;
    }

    boolean hasWaiting(VirtualFrame frame) {
        Deferred latest = latest(frame);
        if (latest == null) {
            return false;
        } else if (leadsToWaiting(latest)) {
            return true;
        }
        forget(frame);
        return false;
    }

    @TruffleBoundary
    private static boolean leadsToWaiting(Deferred latest) {
        return Deferred.latestWaiting(latest) != null;
    }

    /** Makes a node's result wait, if it is deferred. */
    Object keep(VirtualFrame frame, Object result) {
        if (result instanceof Deferred deferred) {
            if (!used) {
                CompilerDirectives.transferToInterpreterAndInvalidate();
                used = true;
            }
            follow(deferred, latest(frame));
            frame.setObject(slot, deferred);
        }
        return result;
    }

    private @Nullable Deferred latest(VirtualFrame frame) {
        return used && frame.isObject(slot) && frame.getObject(slot) instanceof Deferred latest ? latest : null;
    }

    void computeAll(VirtualFrame frame) {
        Deferred latest = latest(frame);
        if (latest != null) {
            compute(latest);
            forget(frame);
        }
    }

    /** After an error, what waits will never be taken. */
    void forget(VirtualFrame frame) {
        if (used) {
            frame.setObject(slot, Nil.VALUE);
        }
    }

    @TruffleBoundary
    private static void follow(Deferred deferred, @Nullable Deferred latest) {
        deferred.follow(latest);
    }

    @TruffleBoundary
    private static void compute(Deferred latest) {
        latest.computeWaiting();
    }
}
