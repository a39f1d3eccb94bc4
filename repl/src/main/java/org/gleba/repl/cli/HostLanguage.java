package org.gleba.repl.cli;

import org.gleba.repl.session.Language;
import org.jspecify.annotations.Nullable;

/** The other languages that scripts may be in. Their jars are optional. */
enum HostLanguage {
    PYTHON(Language.PYTHON),
    JS(Language.JS);

    /** The polyglot API's name for it, and the command's. */
    final String id;

    final String product;
    private final Language language;

    HostLanguage(Language language) {
        this.id = language.id();
        this.product = language.product();
        this.language = language;
    }

    static @Nullable HostLanguage named(String word) {
        for (HostLanguage language : values()) {
            if (language.id.equals(word)) {
                return language;
            }
        }
        return null;
    }

    /** Loads none of its classes. */
    boolean isPresent() {
        return language.isPresent();
    }

    Host host() {
        if (!isPresent()) {
            throw new Refusal(
                    Status.FAILURE, language.absence("`gleba " + id + "`").report());
        }
        return this == PYTHON ? new PythonHost() : new JsHost();
    }
}
