package org.gleba.language.builtins;

import com.oracle.truffle.api.exception.AbstractTruffleException;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.runtime.Closure;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.ErrorValue;
import org.gleba.language.values.ForeignErrors;
import org.gleba.language.values.GlebaException;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** The assertions. */
public final class TestFunctions implements BuiltinPart {
    @Override
    public List<String> names() {
        return List.of("assert", "assert_close", "assert_error", "skip_unless");
    }

    @Override
    public @Nullable Object make(String name) {
        return switch (name) {
            case "assert" ->
                new Builtin(
                                name,
                                "condition, text = nil",
                                "Raises an assert error unless the condition holds.",
                                TestFunctions::check,
                                (self, values) -> values[0] instanceof Boolean holds && holds ? Nil.VALUE : null)
                        .promising(Conduct.READS);
            case "assert_close" ->
                new Builtin(
                                name,
                                "got, want, rtol = 1e-5, atol = 1e-8",
                                "Asserts that numbers, lists or buffers differ nowhere by more than atol + rtol * abs(want). NaN matches NaN.",
                                a -> new Closeness(a.real(2, 1e-5), a.real(3, 1e-8)).check(a.get(0), a.get(1)))
                        .promising(Conduct.READS);
            case "assert_error" ->
                new Builtin(
                        name,
                        "kind, f",
                        "Asserts that calling f raises an error of this kind, and gives the error.",
                        TestFunctions::expectError);
            case "skip_unless" ->
                new Builtin(
                        name,
                        "condition, reason",
                        "Ends the test as skipped unless the condition holds.",
                        TestFunctions::skipUnless);
            default -> null;
        };
    }

    private static Object check(Arguments arguments) {
        if (!Values.truth(arguments.get(0))) {
            throw new GlebaError(
                    ErrorKind.ASSERT, arguments.has(1) ? Printer.str(arguments.get(1)) : "assertion failed");
        }
        return Nil.VALUE;
    }

    private static Object skipUnless(Arguments arguments) {
        String reason = arguments.string(1);
        if (!Values.truth(arguments.get(0))) {
            throw new GlebaException.Skip(reason);
        }
        return Nil.VALUE;
    }

    private static Object expectError(Arguments arguments) {
        String kind = arguments.string(0);
        List<String> kinds = new ArrayList<>();
        for (ErrorKind known : ErrorKind.values()) {
            kinds.add(known.label());
        }
        if (!kinds.contains(kind)) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    Printer.brief(kind) + " is not a kind of error",
                    "the kinds are " + String.join(", ", kinds));
        }
        ErrorValue raised = raisedBy(arguments.callable(1));
        if (raised == null || !raised.kind().equals(kind)) {
            String instead =
                    raised == null ? "there was none" : "got " + phrase(raised.kind()) + ": " + raised.message();
            throw new GlebaError(ErrorKind.ASSERT, "expected " + phrase(kind) + ", but " + instead);
        }
        return raised;
    }

    private static String phrase(String kind) {
        return (kind.equals("user") ? "a user" : Values.withArticle(kind)) + " error";
    }

    private static @Nullable ErrorValue raisedBy(Object function) {
        if (function instanceof Closure closure) {
            // A function that needs arguments is a mistake in the test, not the error that it looks for.
            closure.code().signature().plan(0, GlebaValue.NO_NAMES);
        }
        try {
            Values.call(function);
            return null;
        } catch (AbstractTruffleException e) {
            return caught(e);
        } catch (GlebaError | StackOverflowError | OutOfMemoryError e) {
            return caught(GlebaException.of(e, null));
        }
    }

    private static ErrorValue caught(AbstractTruffleException exception) {
        if (!ForeignErrors.isCatchable(exception)) {
            throw exception;
        }
        return new ErrorValue(exception);
    }
}
