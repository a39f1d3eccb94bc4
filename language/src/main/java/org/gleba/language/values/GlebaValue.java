package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.Iterator;
import java.util.List;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A value that is not a {@link Long}, {@link Double}, {@link Boolean} or {@link String}.
 *
 * <p>The nodes call these hooks from behind a compilation boundary. A hook that answers null or false does not apply,
 * and its caller raises the usual error. A hook may throw {@link GlebaError}, which is placed at the calling node.
 */
public abstract non-sealed class GlebaValue extends InteropValue {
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

    /** The hint for a script that uses it in place of a buffer, if it can give one. */
    public @Nullable String wayToBuffer() {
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

    /** Whether {@link #setMember} would succeed. */
    public boolean isAssignable(String name) {
        return false;
    }

    /** Whether {@link #member} only looks up what was put there, which may be a function. */
    public boolean storesMembers() {
        return false;
    }

    /** Whether a member could only fail for this value, so that a host which reads all that is listed must not meet it. */
    public boolean lacks(String name) {
        return false;
    }

    /** A member that scripts cannot see, and that is not listed. */
    public @Nullable Object hostMember(String name) {
        return null;
    }

    /** Where a script defined this. */
    public @Nullable Span definition() {
        return null;
    }

    /** Those of a function. */
    public @Nullable Signature parameters() {
        return null;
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
}
