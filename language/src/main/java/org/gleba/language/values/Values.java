package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.Iterator;
import java.util.function.LongFunction;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** What can be asked of any value. */
public final class Values {
    private Values() {}

    @TruffleBoundary
    public static String typeName(Object value) {
        return switch (value) {
            case GlebaValue own -> own.typeName();
            case Long _ -> "int";
            case Double _ -> "float";
            case Boolean _ -> "bool";
            case String _ -> "string";
            default -> "foreign value";
        };
    }

    /** Reads like "a list", "an int" or "nil". */
    @TruffleBoundary
    public static String describe(Object value) {
        if (Foreign.is(value)) {
            return Foreign.describe(value);
        }
        return value == Nil.VALUE ? "nil" : withArticle(typeName(value));
    }

    public static String withArticle(String noun) {
        boolean spelt = noun.length() > 1 && Character.isDigit(noun.charAt(1));
        return ((spelt ? "fi" : "aeiouAEIOU").indexOf(noun.charAt(0)) >= 0 ? "an " : "a ") + noun;
    }

    @TruffleBoundary
    public static boolean truth(Object value) {
        if (value instanceof Boolean bool) {
            return bool;
        }
        Boolean truth = value instanceof GlebaValue own ? own.truth() : null;
        if (truth == null) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "a condition must be a bool, not " + describe(value),
                    "compare it with something, as in x != 0, x != nil or len(x) > 0");
        }
        return truth;
    }

    @TruffleBoundary
    public static @Nullable Iterator<Object> tryIterate(Object value) {
        return switch (value) {
            case GlebaValue own -> own.iterate();
            case String text -> Strings.iterate(text);
            default -> Foreign.iterate(value);
        };
    }

    @TruffleBoundary
    public static Iterator<Object> iterate(Object value) {
        Iterator<Object> items = tryIterate(value);
        if (items == null) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    describe(value) + " has no items to go through",
                    value instanceof Long ? "a range is written 0..n" : null);
        }
        return items;
    }

    /** The items at positions 0 to {@code count} - 1. */
    public static Iterator<Object> iterate(long count, LongFunction<Object> itemAt) {
        return new Iterator<>() {
            private long position;

            @Override
            public boolean hasNext() {
                return position < count;
            }

            @Override
            public Object next() {
                Steps.take(position);
                return itemAt.apply(position++);
            }
        };
    }

    /** Starts a {@code with} block, and gives what ends it. */
    public static Runnable enter(Object value) {
        Runnable exit = value instanceof GlebaValue own ? own.enter() : null;
        if (exit == null) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "'with' needs a device, context or stream, not " + describe(value),
                    value instanceof Builtin ? "call it, as in `with concurrent() { }`" : null);
        }
        return exit;
    }

    public static boolean isCallable(Object value) {
        return value instanceof GlebaValue own ? own.isCallable() : Foreign.isCallable(value);
    }

    public static Object call(Object callee, Object... arguments) {
        return callNamed(callee, arguments, GlebaValue.NO_NAMES);
    }

    @TruffleBoundary
    public static Object callNamed(Object callee, Object[] arguments, String[] names) {
        return callee instanceof GlebaValue own ? own.call(arguments, names) : Foreign.call(callee, arguments, names);
    }
}
