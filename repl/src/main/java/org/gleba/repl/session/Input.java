package org.gleba.repl.session;

import java.io.File;
import java.io.IOException;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * A piece of code.
 *
 * @param name what errors call it
 * @param file what its imports are relative to
 */
public record Input(String name, String code, @Nullable File file) {
    public Source source(String language, @Nullable String mimeType) throws IOException {
        Source.Builder builder = file == null
                ? Source.newBuilder(language, code, name)
                : Source.newBuilder(language, file).name(name).content(code);
        return builder.mimeType(mimeType).build();
    }

    Value evaluate(Context context, Language language, String mimeType) {
        try {
            return context.eval(source(language.id(), mimeType));
        } catch (IOException failure) {
            throw new SessionException(Failure.plain("io", "cannot read '" + name + "'", null));
        }
    }
}
