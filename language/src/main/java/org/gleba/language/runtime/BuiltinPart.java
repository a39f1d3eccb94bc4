package org.gleba.language.runtime;

import java.util.List;
import org.gleba.language.values.Builtin;
import org.jspecify.annotations.Nullable;

/** A group of built-in names. Other modules add theirs as a service. */
public interface BuiltinPart {
    /** Every name that {@link #make} knows. */
    List<String> names();

    /** Makes a name's value, at most once in a context and only when a script needs it; null for another name. */
    @Nullable
    Object make(String name);

    /** The methods that this part gives to buffers. */
    default List<String> bufferMethods() {
        return List.of();
    }

    /** Makes one of {@link #bufferMethods}. */
    default @Nullable Builtin makeBufferMethod(String name) {
        return null;
    }

    /** Makes a function that stands behind some syntax, and that scripts cannot name; null for another name. */
    default @Nullable Builtin makeUnlisted(String name) {
        return null;
    }

    /** Makes the object through which hosts do what syntax does; null if another part has it. */
    default @Nullable Object makeForHosts() {
        return null;
    }
}
