package org.gleba.interop.error;

import java.util.Locale;

/** What a script sees as {@code e.kind}. */
public enum ErrorKind {
    SYNTAX,
    NAME,
    TYPE,
    VALUE,
    INDEX,
    CLOSED,
    COMPILE,
    DEVICE,
    MEMORY,
    STACK,
    IO,
    PERMISSION,
    ASSERT,
    USER;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
