package org.gleba.language.device;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.InvalidArrayIndexException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import java.math.BigInteger;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Piecemeal;
import org.gleba.interop.gpu.Views;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.arrays.ArrayValue;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.GlebaException;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Onlookers;
import org.jspecify.annotations.Nullable;

/**
 * What hosts see of a buffer's elements: an array of them or of its rows, or with no axes a number or a bool. Interop
 * derives the iterator from the array, so that it too shows each element as it is when its turn comes.
 */
@ExportLibrary(InteropLibrary.class)
abstract class BufferMessages extends ArrayValue {
    private static final InteropLibrary NUMBERS = InteropLibrary.getUncached();

    BufferMessages(@Nullable Lease lease) {
        super(lease);
    }

    /** The buffer, even if it is closed. */
    abstract Buffer unchecked();

    @ExportMessage
    public final boolean hasArrayElements() {
        return unchecked().rank() > 0;
    }

    @ExportMessage
    @TruffleBoundary
    public final long getArraySize() throws UnsupportedMessageException {
        require(hasArrayElements());
        try {
            return buffer().extent(0);
        } catch (GlebaError e) {
            if (Onlookers.haveThisThread()) {
                return 0;
            }
            throw GlebaException.of(e, null);
        }
    }

    @ExportMessage(name = "isArrayElementReadable")
    @ExportMessage(name = "isArrayElementModifiable")
    public final boolean hasElement(long index) {
        return hasArrayElements() && index >= 0 && index < unchecked().extent(0);
    }

    @ExportMessage
    public final boolean isArrayElementInsertable(long index) {
        return false;
    }

    @ExportMessage
    @TruffleBoundary
    public final Object readArrayElement(long index) throws UnsupportedMessageException, InvalidArrayIndexException {
        requireElement(index);
        try {
            return unchecked().rank() == 1
                    ? HostReads.element(buffer(), index * unchecked().stride(0), Piecemeal.WALK)
                    : Lease.escape(wrap(Views.cut(buffer(), new Views.At(index))));
        } catch (GlebaError | OutOfMemoryError e) {
            return Onlookers.showOrThrow(GlebaException.of(e, null));
        }
    }

    @ExportMessage
    @TruffleBoundary
    public final void writeArrayElement(long index, Object value)
            throws UnsupportedMessageException, InvalidArrayIndexException {
        requireElement(index);
        try {
            HostWrites.assign(Views.cut(buffer(), new Views.At(index)), Foreign.adopt(value), stream());
        } catch (GlebaError | OutOfMemoryError e) {
            throw GlebaException.of(e, null);
        }
    }

    private void requireElement(long index) throws UnsupportedMessageException, InvalidArrayIndexException {
        require(hasArrayElements());
        if (!hasElement(index)) {
            throw InvalidArrayIndexException.create(index);
        }
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean isBoolean() {
        return isSingle() && unchecked().dtype() == Scalar.BOOL;
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean asBoolean() throws UnsupportedMessageException {
        return NUMBERS.asBoolean(single());
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean isNumber() {
        return isSingle() && unchecked().dtype() != Scalar.BOOL;
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean fitsInByte() {
        return NUMBERS.fitsInByte(single());
    }

    @ExportMessage
    @TruffleBoundary
    public final byte asByte() throws UnsupportedMessageException {
        return NUMBERS.asByte(single());
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean fitsInShort() {
        return NUMBERS.fitsInShort(single());
    }

    @ExportMessage
    @TruffleBoundary
    public final short asShort() throws UnsupportedMessageException {
        return NUMBERS.asShort(single());
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean fitsInInt() {
        return NUMBERS.fitsInInt(single());
    }

    @ExportMessage
    @TruffleBoundary
    public final int asInt() throws UnsupportedMessageException {
        return NUMBERS.asInt(single());
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean fitsInLong() {
        return NUMBERS.fitsInLong(single());
    }

    @ExportMessage
    @TruffleBoundary
    public final long asLong() throws UnsupportedMessageException {
        return NUMBERS.asLong(single());
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean fitsInBigInteger() {
        return NUMBERS.fitsInBigInteger(single());
    }

    @ExportMessage
    @TruffleBoundary
    public final BigInteger asBigInteger() throws UnsupportedMessageException {
        return NUMBERS.asBigInteger(single());
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean fitsInFloat() {
        return NUMBERS.fitsInFloat(single());
    }

    @ExportMessage
    @TruffleBoundary
    public final float asFloat() throws UnsupportedMessageException {
        return NUMBERS.asFloat(single());
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean fitsInDouble() {
        return NUMBERS.fitsInDouble(single());
    }

    @ExportMessage
    @TruffleBoundary
    public final double asDouble() throws UnsupportedMessageException {
        return NUMBERS.asDouble(single());
    }

    private boolean isSingle() {
        return unchecked().rank() == 0
                && unchecked().dtype() instanceof Scalar
                && !unchecked().isClosed();
    }

    /** Nil, which is neither a number nor a bool, if the buffer is not one. */
    private Object single() {
        try {
            return isSingle() ? HostReads.item(unchecked()) : Nil.VALUE;
        } catch (GlebaError e) {
            throw GlebaException.of(e, null);
        }
    }

    static void require(boolean applies) throws UnsupportedMessageException {
        if (!applies) {
            throw UnsupportedMessageException.create();
        }
    }
}
