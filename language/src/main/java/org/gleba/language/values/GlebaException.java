package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.interop.ExceptionType;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.UnknownIdentifierException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import java.util.List;
import java.util.Objects;
import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.SourceError;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** An error on its way through a script. Hosts read its members {@code kind}, {@code message}, {@code report} and its place. */
@ExportLibrary(InteropLibrary.class)
public final class GlebaException extends AbstractTruffleException {
    private static final List<String> MEMBERS = List.of("kind", "message", "report", "file", "line", "column");
    private static final int HOST_FRAMES = 256;

    private final GlebaError error;
    private final CallStack stack = new CallStack();
    private @Nullable Span place;

    /** What {@code skip_unless} throws. It ends the test, and no {@code catch} takes it. */
    public static final class Skip extends GlebaError {
        public Skip(String reason) {
            super(ErrorKind.ASSERT, reason);
        }
    }

    private GlebaException(GlebaError error, @Nullable Node location) {
        super(
                error.hint() == null ? error.getMessage() : error.getMessage() + "; " + error.hint(),
                null,
                HOST_FRAMES,
                location);
        this.error = error;
        if (error.place() instanceof Span span && !span.source().isHidden()) {
            place = span;
        }
    }

    /** Turns a {@link GlebaError}, or the JVM's running out of stack or heap, into a script's error at a node. */
    @TruffleBoundary
    public static GlebaException of(Throwable cause, @Nullable Node location) {
        GlebaError error;
        if (cause instanceof DeviceLost failure) {
            error = DriverErrors.explainHere(failure);
        } else if (cause instanceof GlebaError own) {
            error = own;
        } else if (cause instanceof StackOverflowError) {
            error = new GlebaError(
                    ErrorKind.STACK, "the calls are nested too deeply", "look for a recursion that never ends");
        } else {
            error = new GlebaError(ErrorKind.MEMORY, "the host is out of memory");
        }
        return new GlebaException(error, location);
    }

    /** Initialises the classes of an error now: one that overflows the stack while doing so is broken for good. */
    public static void prepare() {
        of(Errors.value(""), null);
    }

    /** Records that the error came out of the code at {@code span}: first its place, and then the calls that led there. */
    @TruffleBoundary
    public GlebaException passing(Span span, String function) {
        if (span.source().isHidden()) {
            return this;
        }
        if (place == null) {
            place = span;
        }
        stack.add(span, function);
        return this;
    }

    /** The same error, to be thrown again. */
    @TruffleBoundary
    public GlebaException copy() {
        GlebaException copy = new GlebaException(error, getLocation());
        copy.place = place;
        copy.stack.addAll(stack);
        return copy;
    }

    public boolean isSkip() {
        return error instanceof Skip;
    }

    /** Whether it is a kernel's index that was out of range, and not one of the host's. */
    public boolean isKernelsFault() {
        return error.kind() == ErrorKind.INDEX && error.place() != null;
    }

    public String kind() {
        return isSkip() ? "skip" : error.kind().label();
    }

    /** All that a user sees of it. */
    public String report() {
        return Report.of(error, place, stack);
    }

    /** The sentence and its hint. */
    public String message() {
        return Objects.requireNonNull(getMessage());
    }

    @ExportMessage
    ExceptionType getExceptionType() {
        return error.kind() == ErrorKind.SYNTAX && stack.isEmpty()
                ? ExceptionType.PARSE_ERROR
                : ExceptionType.RUNTIME_ERROR;
    }

    @ExportMessage
    boolean isExceptionIncompleteSource() {
        return error instanceof SourceError syntax && syntax.incomplete() && stack.isEmpty();
    }

    @ExportMessage
    boolean hasSourceLocation() {
        return place != null && place.source().origin() instanceof Source;
    }

    @ExportMessage
    @TruffleBoundary
    SourceSection getSourceLocation() throws UnsupportedMessageException {
        SourceSection section = place == null ? null : Places.section(place);
        if (section == null) {
            throw UnsupportedMessageException.create();
        }
        return section;
    }

    @ExportMessage
    boolean hasMembers() {
        return true;
    }

    @ExportMessage
    @TruffleBoundary
    Object getMembers(boolean includeInternal) {
        return ListValue.copyOf(MEMBERS);
    }

    @ExportMessage
    @TruffleBoundary
    boolean isMemberReadable(String name) {
        return MEMBERS.contains(name);
    }

    @ExportMessage
    @TruffleBoundary
    Object readMember(String name) throws UnknownIdentifierException {
        return switch (name) {
            case "kind" -> kind();
            case "message" -> message();
            case "report" -> report();
            case "file" -> place == null ? Nil.VALUE : place.source().name();
            case "line" -> place == null ? Nil.VALUE : (Object) (long) Places.line(place);
            case "column" -> place == null ? Nil.VALUE : (Object) (long) Places.column(place);
            default -> throw UnknownIdentifierException.create(name);
        };
    }
}
