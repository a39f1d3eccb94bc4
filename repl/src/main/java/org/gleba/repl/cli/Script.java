package org.gleba.repl.cli;

import java.io.File;
import java.io.IOException;
import org.graalvm.polyglot.Source;
import org.jspecify.annotations.Nullable;

/**
 * Code that has been read. Unlike a {@link Source}, it can be had before Truffle has started.
 *
 * @param name what errors call it
 * @param file what its imports are relative to
 */
record Script(String name, String code, @Nullable File file) {
    Source source() {
        Source.Builder builder = file == null
                ? Source.newBuilder(Scripts.LANGUAGE, code, name)
                : Source.newBuilder(Scripts.LANGUAGE, file).name(name).content(code);
        try {
            return builder.mimeType("application/x-gleba").build();
        } catch (IOException failure) {
            throw Scripts.unreadable(name, failure);
        }
    }
}
