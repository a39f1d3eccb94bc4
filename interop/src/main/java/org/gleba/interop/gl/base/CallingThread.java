package org.gleba.interop.gl.base;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** Does work at once, in an application's context, whose state it sets aside meanwhile. */
final class CallingThread implements Executor {
    private final CurrentContext context;
    private final Queue<Runnable> postponed = new ConcurrentLinkedQueue<>();
    private final ApplicationState state = new ApplicationState();
    private volatile Thread lastUser = Thread.currentThread();
    private volatile boolean working;
    private volatile boolean closed;

    CallingThread(CurrentContext context) {
        this.context = context;
    }

    @Override
    public boolean isInside() {
        return working && lastUser == Thread.currentThread();
    }

    @Override
    public boolean isUsableHere() {
        return context.isCurrentHere();
    }

    @Override
    public void run(Runnable work) {
        if (closed || !isUsableHere()) {
            throw refusal();
        }
        lastUser = Thread.currentThread();
        // Flags that the application has left set are not about this work.
        GlErrors.take();
        state.setAside();
        working = true;
        try {
            while (!postponed.isEmpty()) {
                postponed.remove().run();
            }
            work.run();
        } finally {
            working = false;
            state.putBack();
        }
    }

    @Override
    public GlebaError refusal() {
        if (closed) {
            return Executor.super.refusal();
        }
        if (lastUser == Thread.currentThread()) {
            return new GlebaError(
                    ErrorKind.DEVICE,
                    "the application's OpenGL context is no longer current",
                    "make it current again before Gleba uses it");
        }
        return new GlebaError(
                ErrorKind.DEVICE,
                "the application's OpenGL context belongs to another thread",
                "call Gleba on the thread \"" + lastUser.getName() + "\", or make the context current on this one");
    }

    @Override
    public void claimUnit(int unit) {
        state.noteUnit(unit);
    }

    @Override
    public void post(Runnable work) {
        run(work);
    }

    @Override
    public void postWhenUsable(Runnable work) {
        postponed.add(work);
        if (!closed && isUsableHere()) {
            run(() -> {});
        }
    }

    @Override
    public boolean isBusy() {
        return false;
    }

    /** What cannot be deleted from here stays until the application destroys its context. */
    @Override
    public void close(Runnable last) {
        postWhenUsable(last);
        closed = true;
    }
}
