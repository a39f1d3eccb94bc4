package org.gleba.language.profile;

/** A line of a script. */
record Line(String file, int number) {
    /** For work that no statement asked for, such as a Java host's. */
    static final Line NONE = new Line("", 0);

    /** Like {@code file:line}. */
    String place() {
        return number == 0 ? "" : file + ":" + number;
    }
}
