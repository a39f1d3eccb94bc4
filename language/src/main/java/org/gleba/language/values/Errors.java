package org.gleba.language.values;

import java.util.Collection;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.BinaryOperator;

/** Shorthands for the common errors. */
public final class Errors {
    private Errors() {}

    public static GlebaError type(String sentence) {
        return new GlebaError(ErrorKind.TYPE, sentence);
    }

    /** For a value that was used as a buffer would be. */
    public static GlebaError notABuffer(String sentence, Object value) {
        return new GlebaError(ErrorKind.TYPE, sentence, value instanceof GlebaValue own ? own.wayToBuffer() : null);
    }

    public static GlebaError value(String sentence) {
        return new GlebaError(ErrorKind.VALUE, sentence);
    }

    public static GlebaError index(String sentence) {
        return new GlebaError(ErrorKind.INDEX, sentence);
    }

    /** A {@code name} error that suggests the nearest of the known names. */
    public static GlebaError unknown(String sentence, String name, Collection<String> known) {
        return new GlebaError(ErrorKind.NAME, sentence, NearNames.hint(name, known));
    }

    public static GlebaError notCallable(Object value) {
        return type(Values.describe(value) + " cannot be called");
    }

    public static GlebaError operands(BinaryOperator operator, Object left, Object right) {
        boolean joinsText = operator == BinaryOperator.ADD && (Strings.is(left) || Strings.is(right));
        return new GlebaError(
                ErrorKind.TYPE,
                "cannot apply '" + operator.symbol() + "' to " + Values.describe(left) + " and "
                        + Values.describe(right),
                joinsText ? "turn a value into a string with str(x) or \"${x}\"" : null);
    }

    /** Reads like "1 argument" or "2 arguments". */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** For host code that uses a name which only device code has. */
    public static GlebaError kernelOnly(String name) {
        return new GlebaError(
                ErrorKind.NAME,
                "'" + name + "' works only in a kernel",
                "put this code in a kernel, or in a function that a kernel calls");
    }
}
