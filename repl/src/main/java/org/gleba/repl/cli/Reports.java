package org.gleba.repl.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Turns whatever was thrown into text for the user. */
final class Reports {
    private Reports() {}

    static String placeless(String sentence, @Nullable String hint) {
        return "gleba: error: " + sentence + (hint == null ? "" : "\nhint: " + hint);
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
        Value error = failure instanceof PolyglotException thrown ? thrown.getGuestObject() : null;
        return error != null && error.hasMember(name) ? error.getMember(name).asString() : null;
    }

    private static String describe(Throwable failure) {
        String report = failure instanceof Refusal ? failure.getMessage() : member(failure, "report");
        if (report != null) {
            return report;
        }
        if (failure instanceof PolyglotException stopped && stopped.isCancelled()) {
            return placeless("the script was stopped", null);
        }
        if (isA(failure, StackOverflowError.class)) {
            return placeless("the stack is exhausted", null);
        }
        if (isA(failure, OutOfMemoryError.class)) {
            return placeless("the host is out of memory", "GLEBA_JAVA_OPTS=-Xmx16g raises the limit to 16 GiB");
        }
        return placeless("Gleba failed internally", "this is a bug; GLEBA_DEBUG=1 shows the details for a report");
    }

    /** The polyglot API keeps only the name of an error that it wraps. */
    private static boolean isA(Throwable failure, Class<? extends Error> type) {
        if (failure instanceof PolyglotException wrapped && wrapped.isResourceExhausted()) {
            boolean stack = String.valueOf(wrapped.getMessage()).contains("Stack");
            return stack == (type == StackOverflowError.class);
        }
        return type.isInstance(failure);
    }
}
