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
        return source(Scripts.LANGUAGE, "application/x-gleba");
    }

    Source source(String language) {
        return source(language, null);
    }

    Source source(String language, @Nullable String mimeType) {
        Source.Builder builder = file == null
                ? Source.newBuilder(language, code, name)
                : Source.newBuilder(language, file).name(name).content(code);
        try {
            return builder.mimeType(mimeType).build();
        } catch (IOException failure) {
            throw Scripts.unreadable(name, failure);
        }
    }
}
