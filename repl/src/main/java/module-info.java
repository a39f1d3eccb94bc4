import org.jspecify.annotations.NullMarked;

/** The command line. */
@NullMarked
module org.gleba.repl {
    requires static org.jspecify;
    requires info.picocli;
    requires org.gleba.interop;
    requires org.gleba.language;
    requires org.gleba.stdlib;
    requires org.graalvm.polyglot;

    opens org.gleba.repl.cli to
            info.picocli;
}
