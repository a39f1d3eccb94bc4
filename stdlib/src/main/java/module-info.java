import org.jspecify.annotations.NullMarked;

/** The library that is built on the language. Scripts find it through the service that it provides. */
@NullMarked
@SuppressWarnings("requires-automatic")
module org.gleba.stdlib {
    requires static org.jspecify;
    requires com.google.gson;
    requires de.siegmar.fastcsv;
    requires java.desktop;
    requires org.apache.xmlgraphics.commons;
    requires org.gleba.interop;
    requires org.gleba.language;
    requires org.graalvm.polyglot;
    requires org.graalvm.truffle;
    requires org.jfree.jfreechart;

    exports org.gleba.stdlib.capture to
            org.gleba.repl;
    exports org.gleba.stdlib.chart to
            org.gleba.repl;
    exports org.gleba.stdlib.display to
            org.gleba.repl;
    exports org.gleba.stdlib.picture to
            org.gleba.repl;

    provides org.gleba.language.runtime.BuiltinPart with
            org.gleba.stdlib.library.Library,
            org.gleba.stdlib.files.FileBuiltins,
            org.gleba.stdlib.tuning.TuningBuiltins,
            org.gleba.stdlib.capture.CaptureBuiltins,
            org.gleba.stdlib.display.DisplayBuiltins;
}
