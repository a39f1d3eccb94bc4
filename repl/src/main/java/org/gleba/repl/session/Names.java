package org.gleba.repl.session;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one language knows about the values at the ends of {@link Cursor} paths, without running any code. */
interface Names {
    /** The members that start with {@code prefix}; for the empty path, the top-level and built-in names. */
    List<Completion> members(List<String> path, String prefix);

    /** The keys of a map that are strings. */
    List<String> keys(List<String> path);

    /** The names that a call can give to its arguments. */
    List<String> parameters(List<String> path);

    @Nullable
    Inspection inspect(List<String> path);
}
