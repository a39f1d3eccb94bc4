package org.gleba.repl.cli;

/** A command whose options have been parsed. */
interface Action {
    /** Gives the exit status, or throws a {@link Refusal}. */
    int run();
}
