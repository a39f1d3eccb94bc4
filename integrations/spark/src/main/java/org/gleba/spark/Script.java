package org.gleba.spark;

import java.io.Serializable;
import java.util.Objects;
import org.graalvm.polyglot.Source;

/** A script's text, and the name that its errors show. */
record Script(String name, String text) implements Serializable {
    Script {
        Objects.requireNonNull(text, "the script");
    }

    Source toSource() {
        return Source.newBuilder(Interpreter.LANGUAGE, text, name).buildLiteral();
    }
}
