package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.SourceSection;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.GlebaException;
import org.gleba.language.values.Places;
import org.jspecify.annotations.Nullable;

/** A node with a place in a script, where the errors of its own operation are reported. */
abstract class LocatedNode extends Node {
    /** In calls of the smallest frame: 64 KiB or more. */
    private static final int STACK_ROOM = 8192;

    static {
        // There is no room to load it when it is needed.
        Retreat _ = new Retreat();
    }

    final Span span;

    /** An overflow that passes some nodes unexamined, as the JVM walks the whole stack each time that it is probed. */
    private static final class Retreat extends StackOverflowError {
        int nodesLeft = 64;

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }

    LocatedNode(Span span) {
        this.span = span;
    }

    /** What to throw for something that this node's own operation threw. */
    @TruffleBoundary
    final RuntimeException fail(Throwable cause) {
        if (cause instanceof OutOfMemoryError) {
            GlebaContext.current().releaseSpareHeap();
        }
        if (cause instanceof Retreat retreat && --retreat.nodesLeft > 0) {
            throw retreat;
        }
        if (cause instanceof StackOverflowError) {
            try {
                requireStackRoom(STACK_ROOM);
            } catch (StackOverflowError _) {
                throw new Retreat();
            }
        }
        GlebaException exception;
        if (cause instanceof GlebaException own) {
            exception = own;
        } else if (cause instanceof RuntimeException other && !(cause instanceof GlebaError)) {
            return other;
        } else if (cause instanceof InternalError internal) {
            throw internal;
        } else {
            exception = GlebaException.of(cause, this);
        }
        return exception.passing(span, getRootNode() instanceof BodyRoot root ? root.label() : "");
    }

    @Override
    @TruffleBoundary
    public final @Nullable SourceSection getSourceSection() {
        return Places.section(extent());
    }

    /** The text that tools show for this node, of which its errors may point at only a part. */
    Span extent() {
        return span;
    }

    /**
     * Overflows again unless there is room, so that the error is made some calls further out. Raising and catching it
     * initialises classes, and one whose initialiser overflows is broken for good.
     */
    private static void requireStackRoom(int calls) {
        if (calls > 0) {
            requireStackRoom(calls - 1);
        }
    }
}
