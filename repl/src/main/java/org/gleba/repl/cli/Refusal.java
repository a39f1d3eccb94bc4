package org.gleba.repl.cli;

import org.jspecify.annotations.Nullable;

/** Why a command cannot go on. Its message is the whole report. */
final class Refusal extends RuntimeException {
    private final int status;

    Refusal(int status, String report) {
        super(report, null, false, false);
        this.status = status;
    }

    static Refusal usage(String sentence, @Nullable String hint) {
        return new Refusal(Status.USAGE, Reports.placeless(sentence, hint));
    }

    int status() {
        return status;
    }
}
