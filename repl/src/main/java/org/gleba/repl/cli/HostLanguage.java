package org.gleba.repl.cli;

import org.jspecify.annotations.Nullable;

/** The other languages that scripts may be in. Their jars are optional. */
enum HostLanguage {
    PYTHON("python", "GraalPy", "com.oracle.graal.python.PythonLanguageProvider"),
    JS("js", "GraalJS", "com.oracle.truffle.js.lang.JavaScriptLanguageProvider");

    /** The polyglot API's name for it, and the command's. */
    final String id;

    final String product;
    private final String provider;

    HostLanguage(String id, String product, String provider) {
        this.id = id;
        this.product = product;
        this.provider = provider;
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
        return ClassLoader.getSystemResource(provider.replace('.', '/') + ".class") != null;
    }

    Host host() {
        if (!isPresent()) {
            throw new Refusal(
                    Status.FAILURE,
                    Reports.placeless(
                            "this installation has no " + product + ", which `gleba " + id + "` needs",
                            "use the archive whose name ends in -full (`bin/dist --full` makes it), or a checkout"));
        }
        return this == PYTHON ? new PythonHost() : new JsHost();
    }
}
