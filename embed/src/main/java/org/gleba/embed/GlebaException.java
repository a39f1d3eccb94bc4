package org.gleba.embed;

import java.util.Optional;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.SourceSection;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** An error from Gleba. Its cause, if it has one, is what the polyglot API threw. */
public final class GlebaException extends RuntimeException {
    static final String CLOSED = "closed";
    private static final long serialVersionUID = 1;

    private final String kind;
    private final transient @Nullable SourceSection place;

    GlebaException(String kind, String message) {
        this(kind, message, null, null);
    }

    private GlebaException(
            String kind, @Nullable String message, @Nullable SourceSection place, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
        this.place = place;
    }

    /** The polyglot API refuses the values of a closed context with an {@link IllegalStateException}. */
    static GlebaException of(RuntimeException cause) {
        return cause instanceof PolyglotException thrown
                ? new GlebaException(kindOf(thrown), thrown.getMessage(), thrown.getSourceLocation(), cause)
                : new GlebaException(CLOSED, cause.getMessage(), null, cause);
    }

    private static String kindOf(PolyglotException thrown) {
        if (thrown.isInterrupted() || thrown.isCancelled()) {
            return "interrupted";
        }
        Value error = thrown.getGuestObject();
        Value kind = error != null && error.hasMember("kind") ? error.getMember("kind") : null;
        return kind != null && kind.isString() ? kind.asString() : "host";
    }

    /**
     * What a script would see as {@code e.kind}, such as {@code "type"}, {@code "index"} or {@code "closed"}. It is
     * {@code "interrupted"} if the context was interrupted or cancelled, and {@code "host"} if other code threw.
     */
    public String kind() {
        return kind;
    }

    /** Where in a script or a kernel the error is. An error in a call from Java has no place. */
    public Optional<SourceSection> place() {
        return Optional.ofNullable(place);
    }
}
