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

    final Span span;

    LocatedNode(Span span) {
        this.span = span;
    }

    /** What to throw for something that this node's own operation threw. */
    @TruffleBoundary
    final RuntimeException fail(Throwable cause) {
        if (cause instanceof OutOfMemoryError) {
            GlebaContext.current().releaseSpareHeap();
        }
        if (cause instanceof StackOverflowError) {
            requireStackRoom(STACK_ROOM);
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
