package org.gleba.language.runtime;

import java.util.List;

/** A value that stands for code, and can say what that code is made of. */
public interface Written {
    /** A name from around the code, and what it holds now. The value is for a glance, and must not be kept. */
    record Binding(String name, Object value, boolean variable) {}

    /** Text that changes whenever the code's own source does. */
    String sourceKey();

    /** The built-in names are left out. */
    default List<Binding> bindings() {
        return List.of();
    }

    /** False if what it does rests on more than its source and its bindings. */
    default boolean isFullyDescribed() {
        return true;
    }
}
