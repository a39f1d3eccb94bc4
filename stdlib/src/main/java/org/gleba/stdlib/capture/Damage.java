package org.gleba.stdlib.capture;

/** What is wrong with a capture. The message completes "cannot replay NAME: ". */
final class Damage extends RuntimeException {
    private final String hint;

    Damage(String problem) {
        this(problem, "the file is cut short or altered, or is no capture: get another copy of it");
    }

    Damage(String problem, String hint) {
        super(problem, null, false, false);
        this.hint = hint;
    }

    String hint() {
        return hint;
    }
}
