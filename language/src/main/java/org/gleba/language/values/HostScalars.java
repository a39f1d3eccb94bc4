package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.nodes.EncapsulatingNodeReference;
import com.oracle.truffle.api.nodes.LanguageInfo;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.RootNode;
import org.jspecify.annotations.Nullable;

/**
 * Turns a host's null, bool, number or string into Gleba's own.
 *
 * <p>A float stays one even if it is whole. JavaScript alone has no such difference, and holds a whole number now as an
 * integer and now as a double, so whole numbers that come from there are always ints.
 */
public final class HostScalars {
    private static final double LARGEST_SAFE_INTEGER = 0x1p53;

    private HostScalars() {}

    /** Any other value is given as it is. */
    public static Object adopt(Object value) {
        Object own = ifCommon(value);
        return own != null ? own : adoptUncached(value);
    }

    @TruffleBoundary
    private static Object adoptUncached(Object value) {
        return adopt(value, InteropLibrary.getUncached(value));
    }

    /** The cases that need no messages; null for the others. */
    static @Nullable Object ifCommon(Object value) {
        if (value instanceof Integer number) {
            return (long) number;
        }
        return Foreign.is(value) ? null : value;
    }

    static Object adopt(Object value, InteropLibrary interop) {
        try {
            if (interop.isNull(value)) {
                return Nil.VALUE;
            } else if (interop.isBoolean(value)) {
                return interop.asBoolean(value);
            } else if (interop.isString(value)) {
                return interop.asString(value);
            }
            return interop.isNumber(value) ? number(value) : value;
        } catch (UnsupportedMessageException e) {
            return value;
        }
    }

    @TruffleBoundary
    private static Object number(Object value) throws UnsupportedMessageException {
        InteropLibrary interop = InteropLibrary.getUncached(value);
        if (!(value instanceof Float) && interop.fitsInBigInteger(value)) {
            return BigInt.of(interop.asBigInteger(value));
        }
        return interop.fitsInDouble(value) ? (Object) interop.asDouble(value) : value;
    }

    /** For a value that comes with a message, which {@code node} is answering. */
    public static Object fromCaller(Object value, Node node) {
        return isWholeFloat(value) && isCalledByJavaScript(node) ? toInt(value) : adopt(value);
    }

    /** For a value that a foreign container holds, or that a foreign function gives. */
    static Object from(Object origin, Object value) {
        return isWholeFloat(value) && hasUntypedNumbers(origin) ? toInt(value) : Lease.escape(adopt(value));
    }

    static boolean isWholeFloat(Object value) {
        return value instanceof Double real
                && Math.abs(real) <= LARGEST_SAFE_INTEGER
                && Double.compare(real, (double) (long) (double) real) == 0;
    }

    private static Object toInt(Object wholeFloat) {
        return (long) (double) (Double) wholeFloat;
    }

    @TruffleBoundary
    private static boolean hasUntypedNumbers(Object origin) {
        return Foreign.isJavaScripts(origin)
                && !InteropLibrary.getUncached().isMemberReadable(origin, "BYTES_PER_ELEMENT");
    }

    @TruffleBoundary
    static boolean isCalledByJavaScript(Node node) {
        Node caller = node.isAdoptable()
                ? node
                : EncapsulatingNodeReference.getCurrent().get();
        RootNode root = caller == null ? null : caller.getRootNode();
        LanguageInfo language = root == null ? null : root.getLanguageInfo();
        return language != null && language.getId().equals("js");
    }
}
