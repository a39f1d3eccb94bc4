package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.frame.VirtualFrame;
import java.util.ArrayDeque;
import java.util.Deque;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.runtime.Supervision;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** The nodes of {@code use} and {@code with}. Each keeps in a slot what a {@link FinallyNode} is to undo. */
final class Resources {
    private Resources() {}

    /** What is to be undone, in the order in which it was done. */
    private static final class Pending {
        final Deque<Runnable> steps = new ArrayDeque<>();
    }

    /** Runs a block that has a {@code use}, or a {@code with}, and then undoes what these did. */
    static StatementNode guard(StatementNode body, int slot, Fusion fusion) {
        Span span = body.span;
        return new SequenceNode(
                span, new int[0], new Begin(span, slot), new FinallyNode(span, fusion, body, new End(span, slot)));
    }

    private static final class Begin extends StatementNode {
        private final int slot;

        Begin(Span span, int slot) {
            super(span);
            this.slot = slot;
        }

        @Override
        @Nullable
        Object run(VirtualFrame frame) {
            frame.setObject(slot, begin());
            return null;
        }

        @TruffleBoundary
        private static Pending begin() {
            return new Pending();
        }
    }

    private static final class End extends StatementNode {
        private final int slot;

        End(Span span, int slot) {
            super(span);
            this.slot = slot;
        }

        @Override
        @Nullable
        Object run(VirtualFrame frame) {
            undo((Pending) frame.getObject(slot));
            return null;
        }

        /** A step that fails does not keep the others from running. */
        @TruffleBoundary
        private static void undo(Pending pending) {
            AbstractTruffleException first = null;
            while (!pending.steps.isEmpty()) {
                try {
                    pending.steps.removeLast().run();
                } catch (AbstractTruffleException e) {
                    first = first == null || Supervision.isStop(e) ? e : first;
                }
            }
            if (first != null) {
                throw first;
            }
        }
    }

    /** Takes on the value of a {@code use}, or enters that of a {@code with}. */
    static final class Acquire extends ExpressionNode {
        private final int slot;
        private final boolean closes;

        @Child
        private ExpressionNode value;

        Acquire(ExpressionNode value, int slot, boolean closes) {
            super(value.span);
            this.value = value;
            this.slot = slot;
            this.closes = closes;
        }

        @Override
        Object execute(VirtualFrame frame) {
            Object resource = value.execute(frame);
            acquire((Pending) frame.getObject(slot), resource);
            return resource;
        }

        @TruffleBoundary
        private void acquire(Pending pending, Object resource) {
            try {
                Runnable step = closes ? closer(resource) : Values.enter(resource);
                pending.steps.add(() -> release(step));
            } catch (RuntimeException | VirtualMachineError e) {
                throw fail(e);
            }
        }

        private void release(Runnable step) {
            try {
                step.run();
            } catch (RuntimeException | VirtualMachineError e) {
                throw fail(e);
            }
        }

        private static Runnable closer(Object resource) {
            if (resource instanceof GlebaValue own && own.isClosable()) {
                return own::close;
            }
            Object close = resource instanceof MapValue map ? map.get("close") : Foreign.member(resource, "close");
            if (close != null && Values.isCallable(close)) {
                return () -> Values.call(close);
            }
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "'use' needs a value that can be closed, not " + Values.describe(resource),
                    "bind it with let");
        }
    }
}
