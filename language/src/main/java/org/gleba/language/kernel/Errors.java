package org.gleba.language.kernel;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.SourceError;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** Makes the kernel compiler's errors. */
final class Errors {
    private static final String CALLED_FROM = "called from ";
    private static final int MAX_HINT = 300;

    private Errors() {}

    static SourceError at(Span span, String message) {
        return at(span, message, null);
    }

    static SourceError at(Span span, String message, @Nullable String hint) {
        return new SourceError(ErrorKind.COMPILE, span, message, hint);
    }

    /** {@code what} reads like "a list". */
    static SourceError hostOnly(Span span, String what) {
        return at(span, "a kernel cannot use " + what);
    }

    static SourceError noThreads(Span span, String what) {
        return at(span, "a function that is mapped over a buffer cannot use " + what, "write a kernel");
    }

    static SourceError notDType(Span span) {
        return at(span, "'" + span.text() + "' is not a dtype", "use one such as i32, f32 or f32x4, or a struct");
    }

    /** Gives an error from the IR's builders, which know nothing of syntax, its place. */
    static SourceError placed(GlebaError error, Span span) {
        return error instanceof SourceError known ? known : at(span, error.getMessage(), error.hint());
    }

    /** Adds to an error inside a function the call that led there. */
    static SourceError calledFrom(SourceError error, Span call) {
        String hint = error.hint();
        if (!(error.place() instanceof Span place) || (hint != null && hint.length() > MAX_HINT)) {
            return error;
        }
        String line = "line " + line(call)
                + (call.source().equals(place.source())
                        ? ""
                        : " of " + call.source().name());
        if (hint == null) {
            return at(place, error.getMessage(), CALLED_FROM + line);
        }
        return at(
                place, error.getMessage(), hint + (hint.contains(CALLED_FROM) ? ", from " : "; " + CALLED_FROM) + line);
    }

    static String count(int number, String singular, String plural) {
        return number + " " + (number == 1 ? singular : plural);
    }

    private static long line(Span span) {
        return (span.source().text().substring(0, span.start()) + " ").lines().count();
    }
}
