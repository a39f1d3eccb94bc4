package org.gleba.python;

/** An error that the bridge itself finds. It is public so that a script's {@code catch} can read its kind. */
public class Refusal extends RuntimeException {
    public final String kind;

    Refusal(String kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }
}
