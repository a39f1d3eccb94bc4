package org.gleba.repl.session;

import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * Why an evaluation gave no result.
 *
 * @param kind that of a Gleba error, the class of a Python or JavaScript one, {@link #EXIT} or {@link #INTERRUPT}
 * @param report the whole text for the user
 */
public record Failure(String kind, String message, String report, boolean interrupted) {
    /** The code asked to end the process. */
    public static final String EXIT = "exit";

    public static final String INTERRUPT = "interrupt";

    private static final String EXIT_SENTENCE = "the code asked to exit, with ";
    static final Failure INTERRUPTED = new Failure(INTERRUPT, "interrupted", "interrupted", true);

    /** An error that has no place in any code. */
    public static Failure plain(String kind, String sentence, @Nullable String hint) {
        return new Failure(kind, sentence, placeless(sentence, hint), false);
    }

    public static String placeless(String sentence, @Nullable String hint) {
        return "gleba: error: " + sentence + (hint == null ? "" : "\nhint: " + hint);
    }

    /** A script error's context must still be open. */
    public static Failure of(Throwable thrown) {
        if (thrown instanceof SessionException known) {
            return known.failure();
        }
        String report = member(thrown, "report");
        if (report != null) {
            return new Failure(
                    String.valueOf(member(thrown, "kind")), String.valueOf(member(thrown, "message")), report, false);
        }
        if (isA(thrown, StackOverflowError.class)) {
            return plain("stack", "the stack is exhausted", null);
        }
        if (isA(thrown, OutOfMemoryError.class)) {
            return plain("memory", "the host is out of memory", "GLEBA_JAVA_OPTS=-Xmx16g raises the limit to 16 GiB");
        }
        if (thrown instanceof PolyglotException guest && !guest.isInternalError()) {
            if (guest.isInterrupted()) {
                return INTERRUPTED;
            } else if (guest.isCancelled()) {
                return plain(INTERRUPT, "the script was stopped", null);
            } else if (guest.isExit()) {
                return exit(String.valueOf(guest.getExitStatus()));
            } else if (guest.isGuestException()) {
                return plain("foreign", String.valueOf(guest.getMessage()), null);
            }
        }
        return plain(
                "internal", "Gleba failed internally", "this is a bug; GLEBA_DEBUG=1 shows the details for a report");
    }

    static Failure exit(String status) {
        return plain(EXIT, EXIT_SENTENCE + status, null);
    }

    /** The status that a failure of the kind {@link #EXIT} asks for. As in Python, a text stands for 1. */
    public int exitStatus() {
        try {
            return Integer.parseInt(message.substring(EXIT_SENTENCE.length())) & 0xFF;
        } catch (NumberFormatException _) {
            return 1;
        }
    }

    /** A member of a script's error, such as its {@code kind}; null for any other failure. */
    public static @Nullable String member(Throwable thrown, String name) {
        Value error = thrown instanceof PolyglotException guest ? guest.getGuestObject() : null;
        Value member = error != null && error.hasMember(name) ? error.getMember(name) : null;
        return member != null && member.isString() ? member.asString() : null;
    }

    /** The polyglot API keeps only the name of an error that it wraps. */
    private static boolean isA(Throwable thrown, Class<? extends Error> type) {
        if (thrown instanceof PolyglotException wrapped && wrapped.isResourceExhausted() && !wrapped.isCancelled()) {
            boolean stack = String.valueOf(wrapped.getMessage()).contains("Stack");
            return stack == (type == StackOverflowError.class);
        }
        return type.isInstance(thrown);
    }
}
