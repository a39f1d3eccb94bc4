package org.gleba.repl.jupyter;

import org.jspecify.annotations.Nullable;

/** Why the kernel cannot be installed or started. Its message is one sentence for the user. */
public final class JupyterError extends RuntimeException {
    private final @Nullable String hint;

    JupyterError(String sentence, @Nullable String hint) {
        super(sentence, null, false, false);
        this.hint = hint;
    }

    public @Nullable String hint() {
        return hint;
    }
}
