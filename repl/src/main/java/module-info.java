import org.jspecify.annotations.NullMarked;

/** The command line. */
@NullMarked
module org.gleba.repl {
    requires static org.jspecify;
    requires com.google.gson;
    requires info.picocli;
    requires org.commonmark;
    requires org.commonmark.ext.gfm.tables;
    requires org.gleba.interop;
    requires org.gleba.language;
    requires org.gleba.stdlib;
    requires org.graalvm.polyglot;
    requires org.jline.reader;
    requires org.jline.terminal.ffm;
    requires org.zeromq.jeromq;

    opens org.gleba.repl.cli to
            info.picocli;
}
