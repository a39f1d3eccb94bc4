import org.jspecify.annotations.NullMarked;

/** Gleba on Truffle. Embedders reach it through the polyglot API, so nothing is exported to them. */
@NullMarked
module org.gleba.language {
    requires static org.jspecify;
    requires org.gleba.interop;
    requires org.graalvm.truffle;
}
