package org.gleba.language.runtime;

import java.util.function.Function;

/** Runs source that is part of Gleba itself. Reports show none of its places or calls. */
public interface LibraryRunner {
    /** {@code importer} gives the top level that an {@code import} in the text names. */
    void run(String name, String text, Globals globals, Function<String, Globals> importer);
}
