package org.gleba.repl.notebook;

/** Why a file is not a notebook. */
public final class BadNotebook extends Exception {
    BadNotebook(String reason) {
        super(reason);
    }
}
