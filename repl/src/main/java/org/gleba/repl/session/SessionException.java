package org.gleba.repl.session;

/** A failure of work that was done in a session. It outlives the context. */
public final class SessionException extends RuntimeException {
    private final transient Failure failure;

    public SessionException(Failure failure) {
        super(failure.report(), null, false, false);
        this.failure = failure;
    }

    public Failure failure() {
        return failure;
    }
}
