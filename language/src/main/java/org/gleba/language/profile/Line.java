package org.gleba.language.profile;

/** A statement of a script. {@code code} is the start of its text. */
record Line(String file, int number, String code) {
    /** For work that no statement asked for, such as a Java host's. */
    static final Line NONE = new Line("", 0, "");

    /** Like {@code file:line}. */
    String place() {
        return number == 0 ? "" : file + ":" + number;
    }
}
