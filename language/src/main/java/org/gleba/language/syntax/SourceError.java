package org.gleba.language.syntax;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** An error found by reading a script: by the parser, or by the kernel compiler. */
public final class SourceError extends GlebaError {
    private final boolean incomplete;

    public SourceError(ErrorKind kind, Span span, String message, @Nullable String hint) {
        this(kind, span, message, hint, false);
    }

    public SourceError(ErrorKind kind, Span span, String message, @Nullable String hint, boolean incomplete) {
        super(kind, message, hint, span);
        this.incomplete = incomplete;
    }

    /** Whether more input could make the script valid. */
    public boolean incomplete() {
        return incomplete;
    }
}
