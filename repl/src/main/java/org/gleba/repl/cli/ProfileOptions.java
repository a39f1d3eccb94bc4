package org.gleba.repl.cli;

import org.jspecify.annotations.Nullable;

/**
 * {@code --profile} and {@code --trace}.
 *
 * @param trace the file to write, if any
 */
record ProfileOptions(boolean table, @Nullable String trace) {
    static final ProfileOptions NONE = new ProfileOptions(false, null);

    boolean any() {
        return table || trace != null;
    }

    /** For a command that has no profile to give. */
    void refuse(String hint) {
        if (any()) {
            throw Refusal.usage("--profile and --trace need a script or tests", hint);
        }
    }
}
