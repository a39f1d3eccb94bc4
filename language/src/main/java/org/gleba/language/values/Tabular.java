package org.gleba.language.values;

/** A value that {@code show}, the REPL and notebooks display as a table. */
public interface Tabular {
    TextTable table();
}
