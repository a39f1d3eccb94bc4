package org.gleba.language.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A group of built-in names. Other modules add theirs as a service. */
public interface BuiltinPart {
    /** Every name that {@link #make} knows. */
    List<String> names();

    /** Makes a name's value, at most once in a context and only when a script needs it; null for another name. */
    @Nullable
    Object make(String name);
}
