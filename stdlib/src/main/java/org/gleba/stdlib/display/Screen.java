package org.gleba.stdlib.display;

/** Where a host wants the displays of {@code show} and {@code plot}. */
public interface Screen {
    /** Called on the script's thread, after all that was printed before has been written. */
    void show(Display display);

    /** Replaces a passing line about how far some long work is. Empty text takes it away. */
    default void status(String text) {}
}
