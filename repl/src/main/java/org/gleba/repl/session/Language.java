package org.gleba.repl.session;

import org.jspecify.annotations.Nullable;

/** The languages of a session. The jars of all but Gleba are optional. */
public enum Language {
    GLEBA("gleba", "Gleba", "org/gleba/language/GlebaLanguageProvider.class"),
    PYTHON("python", "GraalPy", "com/oracle/graal/python/PythonLanguageProvider.class"),
    JS("js", "GraalJS", "com/oracle/truffle/js/lang/JavaScriptLanguageProvider.class");

    private final String id;
    private final String product;
    private final String provider;

    Language(String id, String product, String provider) {
        this.id = id;
        this.product = product;
        this.provider = provider;
    }

    public static @Nullable Language named(String id) {
        for (Language language : values()) {
            if (language.id.equals(id)) {
                return language;
            }
        }
        return null;
    }

    /** The polyglot API's name for it. */
    public String id() {
        return id;
    }

    public String product() {
        return product;
    }

    /** Loads none of its classes. */
    public boolean isPresent() {
        return Thread.currentThread().getContextClassLoader().getResource(provider) != null;
    }

    /** What to say where {@code user}, such as a command, needs this language and it is not there. */
    public Failure absence(String user) {
        return Failure.plain(
                "io",
                "this installation has no " + product + ", which " + user + " needs",
                "use the archive whose name ends in -full (`bin/dist --full` makes it), or a checkout");
    }
}
