package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.interop.UnknownIdentifierException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import java.util.Iterator;
import java.util.List;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A value that is not a {@link Long}, {@link Double}, {@link Boolean} or {@link String}.
 *
 * <p>The nodes call these hooks from behind a compilation boundary. A hook that answers null or false does not apply,
 * and its caller raises the usual error. A hook may throw {@link GlebaError}, which is placed at the calling node.
 */
@ExportLibrary(InteropLibrary.class)
public abstract class GlebaValue implements TruffleObject {
    /** The names of a call that has only positional arguments. */
    public static final String[] NO_NAMES = {};

    /** What {@code type(value)} gives, such as "buffer". */
    public abstract String typeName();

    /** How messages and tools show the value. */
    public String repr() {
        return "<" + typeName() + ">";
    }

    /** How the value prints inside a list. Unlike {@link #repr}, it may wait for a device. */
    public String asItem() {
        return repr();
    }

    /** How the value prints alone. */
    public String str() {
        return repr();
    }

    /** What {@code help(value)} prints. */
    public @Nullable String help() {
        return null;
    }

    /** {@code value.name}. A member wins over a method. */
    public @Nullable Object member(String name) {
        return null;
    }

    /** {@code value.name = ...}. */
    public boolean setMember(String name, Object value) {
        return false;
    }

    /** Call sites remember the answer, so it must depend on nothing but this value's class. */
    public @Nullable Builtin method(String name) {
        return null;
    }

    /** The names of the members and methods, for suggestions and for hosts. */
    public List<String> memberNames() {
        return List.of();
    }

    /** {@code value[a, b]}. A subscript may be a {@link Slice}. */
    public @Nullable Object index(Object[] subscripts) {
        return null;
    }

    /** {@code value[a, b] = ...}. */
    public boolean setIndex(Object[] subscripts, Object value) {
        return false;
    }

    /** {@code len(value)}, or -1. */
    public long length() {
        return -1;
    }

    public @Nullable Iterator<Object> iterate() {
        return null;
    }

    /** {@code item in value}. Where this does not apply, the items are searched. */
    public @Nullable Boolean contains(Object item) {
        return null;
    }

    /** The value as a condition. */
    public @Nullable Boolean truth() {
        return null;
    }

    /** The host number or bool that {@code int()}, {@code float()}, casts and number formats take this for. */
    public @Nullable Object toNumber() {
        return null;
    }

    /** The value as nested lists (or as a number, if it has no axes), for {@code assert_close}. */
    public @Nullable Object toNested() {
        return null;
    }

    /** Equality inside lists and maps, and {@code ==} where {@link #binary} does not apply. */
    public boolean isEqualTo(Object other) {
        return this == other;
    }

    /** What stands for this value among a map's keys, by Java's equality; null if it cannot be a key. */
    public @Nullable Object key() {
        return this;
    }

    /** {@code this op other}, or {@code other op this} if {@code reflected}. Comparisons come here too. */
    public @Nullable Object binary(BinaryOperator operator, Object other, boolean reflected) {
        return null;
    }

    public @Nullable Object unary(UnaryOperator operator) {
        return null;
    }

    /** {@code this op= other}, by changing this value. Where it applies nothing is assigned afterwards. */
    public boolean updateInPlace(BinaryOperator operator, Object other) {
        return false;
    }

    /** Whether {@code use} takes this value. */
    public boolean isClosable() {
        return false;
    }

    public void close() {}

    /** Starts a {@code with} block, and gives what ends it. */
    public @Nullable Runnable enter() {
        return null;
    }

    /** What calling this promises. */
    public Conduct conduct() {
        return Conduct.UNKNOWN;
    }

    public boolean isCallable() {
        return false;
    }

    /** {@code names} are those of the last arguments, and are the same array each time at one call site. */
    public Object call(Object[] arguments, String[] names) {
        throw Errors.notCallable(this);
    }

    @Override
    @TruffleBoundary
    public String toString() {
        return repr();
    }

    @ExportMessage
    final boolean hasLanguage() {
        return true;
    }

    @ExportMessage
    final Class<? extends TruffleLanguage<?>> getLanguage() {
        return LanguageClass.VALUE;
    }

    @ExportMessage
    @TruffleBoundary
    final Object toDisplayString(boolean allowSideEffects) {
        try {
            return repr();
        } catch (GlebaError e) {
            return "<" + typeName() + ">";
        }
    }

    @ExportMessage
    @TruffleBoundary
    final boolean hasMembers() {
        return this instanceof MapValue || !memberNames().isEmpty();
    }

    @ExportMessage
    @TruffleBoundary
    final Object getMembers(boolean includeInternal) throws UnsupportedMessageException {
        if (!hasMembers()) {
            throw UnsupportedMessageException.create();
        }
        return ListValue.copyOf(memberNames());
    }

    @ExportMessage(name = "isMemberReadable")
    @ExportMessage(name = "hasMemberReadSideEffects")
    @TruffleBoundary
    final boolean hasMember(String name) {
        return this instanceof MapValue ? member(name) != null : memberNames().contains(name);
    }

    @ExportMessage
    @TruffleBoundary
    final Object readMember(String name) throws UnknownIdentifierException, UnsupportedMessageException {
        if (!hasMembers()) {
            throw UnsupportedMessageException.create();
        }
        try {
            Object member = hasMember(name) ? member(name) : null;
            if (member != null) {
                return member;
            }
        } catch (GlebaError e) {
            throw GlebaException.of(e, null);
        }
        Builtin method = method(name);
        if (method == null) {
            throw UnknownIdentifierException.create(name);
        }
        return new BoundMethod(this, method);
    }

    @ExportMessage
    @TruffleBoundary
    final boolean isMemberInvocable(String name) {
        return method(name) != null;
    }

    @ExportMessage
    @TruffleBoundary
    final Object invokeMember(String name, Object[] arguments)
            throws UnknownIdentifierException, UnsupportedMessageException {
        if (readMember(name) instanceof GlebaValue callee) {
            return callee.execute(arguments);
        }
        throw UnsupportedMessageException.create();
    }

    @ExportMessage
    @TruffleBoundary
    final boolean isExecutable() {
        return isCallable();
    }

    @ExportMessage
    @TruffleBoundary
    final Object execute(Object[] arguments) throws UnsupportedMessageException {
        if (!isCallable()) {
            throw UnsupportedMessageException.create();
        }
        Object[] adopted = new Object[arguments.length];
        for (int i = 0; i < adopted.length; i++) {
            adopted[i] = Foreign.adopt(arguments[i]);
        }
        try {
            return call(adopted, NO_NAMES);
        } catch (GlebaError | StackOverflowError | OutOfMemoryError e) {
            throw GlebaException.of(e, null);
        }
    }
}
