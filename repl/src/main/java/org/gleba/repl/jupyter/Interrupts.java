package org.gleba.repl.jupyter;

import org.gleba.repl.session.Session;

/** Keeps an interrupt until its request has ended. The session alone forgets one that comes just before its code. */
final class Interrupts {
    private final Session session;
    private boolean busy;
    private boolean wanted;

    Interrupts(Session session) {
        this.session = session;
    }

    void during(Runnable request) {
        setBusy(true);
        try {
            request.run();
        } finally {
            setBusy(false);
        }
    }

    synchronized void request() {
        wanted = busy;
        repeat();
    }

    synchronized void repeat() {
        if (wanted) {
            session.interrupt();
        }
    }

    private synchronized void setBusy(boolean now) {
        busy = now;
        wanted = false;
    }
}
