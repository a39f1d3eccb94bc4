package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.interop.ExceptionType;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An error that a script has caught. */
@ExportLibrary(InteropLibrary.class)
public final class ErrorValue extends GlebaValue {
    private final AbstractTruffleException exception;

    public ErrorValue(AbstractTruffleException exception) {
        this.exception = exception;
    }

    /** What to throw to raise the error again. A foreign one goes on as it came. */
    public AbstractTruffleException again() {
        return exception instanceof GlebaException own ? own.copy() : exception;
    }

    public String kind() {
        return exception instanceof GlebaException own ? own.kind() : ForeignErrors.kind(exception);
    }

    public String message() {
        return exception instanceof GlebaException own ? own.message() : ForeignErrors.message(exception);
    }

    @Override
    public String typeName() {
        return "error";
    }

    @Override
    public String repr() {
        return "<" + kind() + " error: " + message() + ">";
    }

    @Override
    public String str() {
        return message();
    }

    @Override
    public @Nullable Object member(String name) {
        return switch (name) {
            case "kind" -> kind();
            case "message" -> message();
            default -> null;
        };
    }

    @Override
    public List<String> memberNames() {
        return List.of("kind", "message");
    }

    @ExportMessage(name = "isException")
    @ExportMessage(name = "hasExceptionMessage")
    boolean isError() {
        return true;
    }

    @ExportMessage
    ExceptionType getExceptionType() {
        return ExceptionType.RUNTIME_ERROR;
    }

    @ExportMessage
    @TruffleBoundary
    Object getExceptionMessage() {
        return message();
    }

    @ExportMessage
    @TruffleBoundary
    RuntimeException throwException() {
        throw again();
    }
}
