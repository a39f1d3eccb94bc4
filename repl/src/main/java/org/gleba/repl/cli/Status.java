package org.gleba.repl.cli;

/** The exit statuses. */
final class Status {
    static final int SUCCESS = 0;
    static final int FAILURE = 1;
    static final int USAGE = 2;

    private Status() {}
}
