import org.jspecify.annotations.NullMarked;

/** The library that is built on the language. Scripts find it through the service that it provides. */
@NullMarked
module org.gleba.stdlib {
    requires static org.jspecify;
    requires de.siegmar.fastcsv;
    requires java.desktop;
    requires org.gleba.interop;
    requires org.gleba.language;
    requires org.graalvm.truffle;

    provides org.gleba.language.runtime.BuiltinPart with
            org.gleba.stdlib.library.Library,
            org.gleba.stdlib.files.FileBuiltins;
}
