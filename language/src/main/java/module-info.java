import org.jspecify.annotations.NullMarked;

/** Gleba on Truffle. Embedders reach it through the polyglot API, so nothing is exported to them. */
@NullMarked
module org.gleba.language {
    requires static org.jspecify;
    requires org.gleba.interop;
    requires org.graalvm.polyglot;
    requires org.graalvm.truffle;

    exports org.gleba.language.arrays to
            org.gleba.stdlib,
            org.gleba.repl;
    exports org.gleba.language.builtins to
            org.gleba.repl;
    exports org.gleba.language.device to
            org.gleba.stdlib,
            org.gleba.repl;
    exports org.gleba.language.excerpt to
            org.gleba.stdlib;
    exports org.gleba.language.profile to
            org.gleba.repl;
    exports org.gleba.language.runtime to
            org.gleba.stdlib,
            org.gleba.repl;
    exports org.gleba.language.syntax to
            org.gleba.stdlib,
            org.gleba.repl;
    exports org.gleba.language.values to
            org.gleba.stdlib,
            org.gleba.repl;

    uses org.gleba.language.runtime.BuiltinPart;

    provides com.oracle.truffle.api.provider.TruffleLanguageProvider with
            org.gleba.language.GlebaLanguageProvider;
    provides com.oracle.truffle.api.instrumentation.provider.TruffleInstrumentProvider with
            org.gleba.language.profile.LineWatchProvider,
            org.gleba.language.python.PythonWatchProvider;
}
