package org.gleba.interop.error;

import org.jspecify.annotations.Nullable;

/** An error that is meant for the user: one lower-case sentence with no full stop, and perhaps a hint. */
public class GlebaError extends RuntimeException {
    private final ErrorKind kind;
    private final String sentence;
    private final @Nullable String hint;
    private final @Nullable Object place;

    public GlebaError(ErrorKind kind, String sentence) {
        this(kind, sentence, null, null);
    }

    public GlebaError(ErrorKind kind, String sentence, @Nullable String hint) {
        this(kind, sentence, hint, null);
    }

    public GlebaError(ErrorKind kind, String sentence, @Nullable String hint, @Nullable Object place) {
        super(sentence);
        this.kind = kind;
        this.sentence = sentence;
        this.hint = hint;
        this.place = place;
    }

    public ErrorKind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return sentence;
    }

    public @Nullable String hint() {
        return hint;
    }

    /** Where in the script the error belongs, if that is not the operation that raised it. */
    public @Nullable Object place() {
        return place;
    }
}
