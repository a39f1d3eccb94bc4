package org.gleba.repl.session;

/** Whether input can be run as it is. */
public enum Completeness {
    COMPLETE,
    /** More lines could make it valid. */
    INCOMPLETE,
    INVALID
}
