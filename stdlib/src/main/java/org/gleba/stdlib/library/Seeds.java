package org.gleba.stdlib.library;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.values.Builtin;
import org.jspecify.annotations.Nullable;

/** Seeds for the draws that name none. */
final class Seeds implements BuiltinPart {
    private static final String NAME = "fresh_seed";

    @Override
    public List<String> names() {
        return List.of(NAME);
    }

    @Override
    public @Nullable Object make(String name) {
        return name.equals(NAME)
                ? new Builtin(
                        name,
                        "",
                        "63 random bits.",
                        _ -> ThreadLocalRandom.current().nextLong() >>> 1)
                : null;
    }
}
