package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.interop.ExceptionType;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import org.gleba.interop.error.ErrorKind;

/** What scripts make of the exceptions that pass through them, which may be a host's or another language's. */
public final class ForeignErrors {
    private ForeignErrors() {}

    /** An exit, an interruption and a test's skip are not for scripts to catch. */
    @TruffleBoundary
    public static boolean isCatchable(AbstractTruffleException exception) {
        if (exception instanceof GlebaException own) {
            return !own.isSkip();
        }
        try {
            ExceptionType type = Foreign.interop().getExceptionType(exception);
            return type == ExceptionType.RUNTIME_ERROR || type == ExceptionType.PARSE_ERROR;
        } catch (UnsupportedMessageException e) {
            return false;
        }
    }

    /** An error of Gleba's that a host has wrapped keeps its kind. Any other was thrown by the user's own code. */
    static String kind(AbstractTruffleException exception) {
        Object claimed = Foreign.member(exception, "kind");
        for (ErrorKind kind : ErrorKind.values()) {
            if (kind.label().equals(claimed)) {
                return kind.label();
            }
        }
        return ErrorKind.USER.label();
    }

    static String message(AbstractTruffleException exception) {
        try {
            return Foreign.interop().asString(Foreign.interop().getExceptionMessage(exception));
        } catch (UnsupportedMessageException e) {
            return Foreign.display(exception);
        }
    }
}
