package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Values of hosts and other languages. */
public final class Foreign {
    private Foreign() {}

    private static InteropLibrary interop() {
        return InteropLibrary.getUncached();
    }

    /** Turns a foreign null, bool, number or string into Gleba's own. */
    @TruffleBoundary
    public static Object adopt(Object value) {
        if (value instanceof GlebaValue || value instanceof Double) {
            return value;
        }
        InteropLibrary interop = interop();
        try {
            if (interop.isNull(value)) {
                return Nil.VALUE;
            } else if (interop.isBoolean(value)) {
                return interop.asBoolean(value);
            } else if (interop.isString(value)) {
                return interop.asString(value);
            } else if (!(value instanceof Float) && interop.fitsInBigInteger(value)) {
                return BigInt.of(interop.asBigInteger(value));
            } else if (interop.fitsInDouble(value)) {
                return interop.asDouble(value);
            }
            return value;
        } catch (UnsupportedMessageException e) {
            throw CompilerDirectives.shouldNotReachHere(e);
        }
    }

    static boolean isCallable(Object value) {
        return interop().isExecutable(value);
    }

    static Object call(Object callee, Object[] arguments, String[] names) {
        if (!isCallable(callee)) {
            throw Errors.notCallable(callee);
        }
        if (names.length > 0) {
            throw Errors.type("a foreign function takes no named arguments");
        }
        try {
            return adopt(interop().execute(callee, arguments));
        } catch (InteropException e) {
            throw Errors.type("the foreign function does not take these arguments");
        }
    }

    public static @Nullable Object member(Object value, String name) {
        try {
            return value instanceof TruffleObject ? adopt(interop().readMember(value, name)) : null;
        } catch (InteropException e) {
            return null;
        }
    }

    /** The length of a foreign array, or -1. */
    public static long length(Object value) {
        try {
            return value instanceof TruffleObject ? interop().getArraySize(value) : -1;
        } catch (UnsupportedMessageException e) {
            return -1;
        }
    }

    public static Object element(Object array, long position) {
        try {
            return adopt(interop().readArrayElement(array, position));
        } catch (InteropException e) {
            throw Errors.index("item " + position + " of the foreign array cannot be read");
        }
    }

    static @Nullable Iterator<Object> iterate(Object value) {
        long length = length(value);
        return length < 0 ? null : Values.iterate(length, position -> element(value, position));
    }

    static String display(Object value) {
        return String.valueOf(adopt(interop().toDisplayString(value)));
    }
}
