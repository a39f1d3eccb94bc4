import org.jspecify.annotations.NullMarked;

/** Gleba for Java applications. Start from {@link org.gleba.embed.Gleba}. */
@NullMarked
module org.gleba.embed {
    requires static org.jspecify;
    requires transitive org.graalvm.polyglot;

    exports org.gleba.embed;
}
