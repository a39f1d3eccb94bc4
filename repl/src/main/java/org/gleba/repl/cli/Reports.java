package org.gleba.repl.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.gleba.repl.session.Failure;
import org.jspecify.annotations.Nullable;

/** Turns whatever was thrown into text for the user. */
final class Reports {
    private Reports() {}

    static String placeless(String sentence, @Nullable String hint) {
        return Failure.placeless(sentence, hint);
    }

    /** A script error's context must still be open. */
    static String of(Throwable failure, Terminal terminal) {
        String report = describe(failure);
        if (terminal.variable("GLEBA_DEBUG") == null) {
            return report;
        }
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return report + "\n" + trace;
    }

    /** Without the place, for an error in code that the user did not write. */
    static String brief(Throwable failure, Terminal terminal) {
        String message = member(failure, "message");
        return message != null ? message : of(failure, terminal);
    }

    /** A member of a script's error, such as its {@code kind}; null for any other failure. */
    static @Nullable String member(Throwable failure, String name) {
        return Failure.member(failure, name);
    }

    private static String describe(Throwable failure) {
        return failure instanceof Refusal
                ? String.valueOf(failure.getMessage())
                : Failure.of(failure).report();
    }
}
