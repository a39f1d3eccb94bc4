package org.gleba.stdlib.io;

import java.io.IOException;

/** What is wrong with a file, and how to mend it. The message completes "cannot load NAME: ". */
public final class BadFile extends IOException {
    private final String hint;

    public BadFile(String problem, String hint) {
        super(problem);
        this.hint = hint;
    }

    public String hint() {
        return hint;
    }
}
