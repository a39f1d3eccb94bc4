package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import java.math.BigInteger;

/** An int that does not fit a {@code long}. */
@ExportLibrary(InteropLibrary.class)
@SuppressWarnings("DoNotCallSuggester")
public final class BigInt extends GlebaValue {
    private final BigInteger value;

    private BigInt(BigInteger value) {
        this.value = value;
    }

    /** A {@link Long} if the value fits one. */
    @TruffleBoundary
    public static Object of(BigInteger value) {
        if (value.bitLength() < Long.SIZE) {
            return value.longValue();
        }
        Limits.checkIntBits(value.bitLength());
        return new BigInt(value);
    }

    public BigInteger value() {
        return value;
    }

    @Override
    public String typeName() {
        return "int";
    }

    @Override
    public String repr() {
        return value.toString();
    }

    @Override
    public Object key() {
        return value;
    }

    @ExportMessage(name = "isNumber")
    @ExportMessage(name = "fitsInBigInteger")
    boolean isNumber() {
        return true;
    }

    @ExportMessage
    BigInteger asBigInteger() {
        return value;
    }

    @ExportMessage(name = "fitsInByte")
    @ExportMessage(name = "fitsInShort")
    @ExportMessage(name = "fitsInInt")
    @ExportMessage(name = "fitsInLong")
    boolean fitsInLong() {
        return false;
    }

    @ExportMessage
    @TruffleBoundary
    boolean fitsInFloat() {
        return Numbers.compare(this, (double) value.floatValue()) == 0;
    }

    @ExportMessage
    @TruffleBoundary
    boolean fitsInDouble() {
        return Numbers.compare(this, value.doubleValue()) == 0;
    }

    @ExportMessage
    byte asByte() throws UnsupportedMessageException {
        throw UnsupportedMessageException.create();
    }

    @ExportMessage
    short asShort() throws UnsupportedMessageException {
        throw UnsupportedMessageException.create();
    }

    @ExportMessage
    int asInt() throws UnsupportedMessageException {
        throw UnsupportedMessageException.create();
    }

    @ExportMessage
    long asLong() throws UnsupportedMessageException {
        throw UnsupportedMessageException.create();
    }

    @ExportMessage
    @TruffleBoundary
    float asFloat() throws UnsupportedMessageException {
        if (!fitsInFloat()) {
            throw UnsupportedMessageException.create();
        }
        return value.floatValue();
    }

    @ExportMessage
    @TruffleBoundary
    double asDouble() throws UnsupportedMessageException {
        if (!fitsInDouble()) {
            throw UnsupportedMessageException.create();
        }
        return value.doubleValue();
    }
}
