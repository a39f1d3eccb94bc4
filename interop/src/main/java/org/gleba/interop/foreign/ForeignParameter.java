package org.gleba.interop.foreign;

import org.jspecify.annotations.Nullable;

/** A parameter of a module's kernel. Its name is null where the source or binary gives none. */
public record ForeignParameter(@Nullable String name, ForeignType type) {
    @Override
    public String toString() {
        return name == null ? type.toString() : name + ": " + type;
    }
}
