package org.gleba.spark;

import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;

/**
 * An error of a script, or in what its function was given or gave. The message is Gleba's whole report, with the line
 * and the script's call stack. When a task fails, this is the cause of the {@code SparkException} on the driver.
 */
public final class GlebaSparkException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String kind;
    private final int line;

    GlebaSparkException(String kind, String message) {
        this(kind, message, 0);
    }

    private GlebaSparkException(String kind, String message, int line) {
        super(message);
        this.kind = kind;
        this.line = line;
    }

    /** A copy that can be serialized, as the original cannot. Its context must still be open. */
    static GlebaSparkException of(PolyglotException thrown) {
        Value error = thrown.isGuestException() ? thrown.getGuestObject() : null;
        if (error == null || !error.hasMember("report")) {
            GlebaSparkException copy = new GlebaSparkException("host", String.valueOf(thrown.getMessage()));
            copy.setStackTrace(thrown.getStackTrace());
            return copy;
        }
        Value line = error.getMember("line");
        return new GlebaSparkException(
                error.getMember("kind").asString(),
                error.getMember("report").asString().stripTrailing(),
                line.isNull() ? 0 : line.asInt());
    }

    /** What a script would see as {@code e.kind}, such as {@code "index"}; or {@code "host"} if other code threw. */
    public String kind() {
        return kind;
    }

    /** The error's line, from 1, in the file that the message names; or 0 if it has none. */
    public int line() {
        return line;
    }
}
