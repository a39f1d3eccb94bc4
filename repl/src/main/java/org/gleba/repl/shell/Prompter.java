package org.gleba.repl.shell;

import org.gleba.repl.screen.Graphics;
import org.gleba.repl.session.Language;
import org.jspecify.annotations.Nullable;

/** Gets one whole input after another from a person. */
interface Prompter extends AutoCloseable {
    /** Null at the end of the input, and empty after Ctrl-C. */
    @Nullable
    String read(Language language);

    int columns();

    int rows();

    /** The best way to draw a picture, given what the environment has told. */
    default Graphics refine(Graphics known) {
        return known;
    }

    @Override
    void close();

    static String prompt(Language language) {
        return language.id() + "> ";
    }

    /** As wide as the prompt, so that the lines of an input line up. */
    static String continuation(Language language) {
        return " ".repeat(language.id().length() - 2) + "... ";
    }
}
