package org.gleba.language.values;

/** What a call promises about the buffers that it is given. */
public enum Conduct {
    /** Nothing. */
    UNKNOWN,
    /** It keeps none, and a buffer that it gives is new, an argument, or a view of one. */
    BORROWS,
    /** It borrows, and changes no buffer, nor runs a script's function that could. */
    READS
}
