package org.gleba.repl.cli;

import org.jspecify.annotations.Nullable;

/**
 * The flags that say how scripts use devices, and what watches them.
 *
 * @param device null leaves the choice to the environment, or else to the language
 */
record RunOptions(@Nullable String device, boolean check, Tools tools, ProfileOptions profile) {
    RunOptions(@Nullable String device, boolean check) {
        this(device, check, Tools.NONE, ProfileOptions.NONE);
    }
}
