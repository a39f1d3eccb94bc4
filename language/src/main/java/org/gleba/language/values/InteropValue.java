package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.dsl.Bind;
import com.oracle.truffle.api.dsl.Cached;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.interop.UnknownIdentifierException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.api.utilities.TriState;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** How hosts and other languages see a value: the interop messages, answered from the hooks of {@link GlebaValue}. */
@ExportLibrary(InteropLibrary.class)
public abstract sealed class InteropValue implements TruffleObject permits GlebaValue {
    private GlebaValue self() {
        return (GlebaValue) this;
    }

    /** To a host, nil, a long string and a big int are as plain as a number is. */
    private boolean isPrimitive() {
        return this instanceof Nil || this instanceof Rope || this instanceof BigInt;
    }

    @ExportMessage
    public final boolean hasLanguage() {
        return true;
    }

    @ExportMessage
    public final Class<? extends TruffleLanguage<?>> getLanguage() {
        return LanguageClass.VALUE;
    }

    @ExportMessage
    @TruffleBoundary
    public final Object toDisplayString(boolean allowSideEffects) {
        // A tool is only lent the result of an expression, until it looks at it.
        Lease.escape(this);
        try {
            return self().repr();
        } catch (GlebaError e) {
            return "<" + self().typeName() + ">";
        }
    }

    @ExportMessage
    public final boolean hasMetaObject() {
        return true;
    }

    @ExportMessage
    @TruffleBoundary
    public final Object getMetaObject() {
        return new TypeValue(TypeValue.nameOf(this));
    }

    @ExportMessage
    @TruffleBoundary
    public final TriState isIdenticalOrUndefined(Object other) {
        if (isPrimitive() || !(other instanceof InteropValue that)) {
            return TriState.UNDEFINED;
        }
        return TriState.valueOf(
                this == that || (getClass() == that.getClass() && identity().equals(that.identity())));
    }

    @ExportMessage
    @TruffleBoundary
    public final int identityHashCode() throws UnsupportedMessageException {
        if (isPrimitive()) {
            throw UnsupportedMessageException.create();
        }
        return identity().hashCode();
    }

    /** Two values are the same to a host if they would be one key of a map. */
    private Object identity() {
        return Objects.requireNonNullElse(self().key(), this);
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean hasSourceLocation() {
        Span span = self().definition();
        return span != null && !span.source().isHidden() && Places.section(span) != null;
    }

    @ExportMessage
    @TruffleBoundary
    public final SourceSection getSourceLocation() throws UnsupportedMessageException {
        if (!hasSourceLocation()) {
            throw UnsupportedMessageException.create();
        }
        return Objects.requireNonNull(Places.section(Objects.requireNonNull(self().definition())));
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean hasMembers() {
        return isCollection() || !self().memberNames().isEmpty();
    }

    /** The methods of these are internal members, so that a host which lists the members sees only the data. */
    private boolean isCollection() {
        return this instanceof MapValue || this instanceof ListValue || this instanceof RangeValue;
    }

    @ExportMessage
    @TruffleBoundary
    public final Object getMembers(boolean includeInternal) throws UnsupportedMessageException {
        if (!hasMembers()) {
            throw UnsupportedMessageException.create();
        }
        Set<String> names =
                new LinkedHashSet<>(includeInternal ? Methods.current().names(this) : self().memberNames());
        names.removeIf(self()::lacks);
        return ListValue.copyOf(names);
    }

    /** A map's methods can only be invoked: to read its member is to look for a key. */
    @ExportMessage
    @TruffleBoundary
    public final boolean isMemberReadable(String name) {
        if (this instanceof MapValue map) {
            return map.member(name) != null;
        }
        return self().memberNames().contains(name) || self().hostMember(name) != null || methodNamed(name) != null;
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean isMemberInternal(String name) {
        return self().hostMember(name) != null
                || (isCollection() && self().member(name) == null && methodNamed(name) != null);
    }

    /** Some members ask the driver. */
    @ExportMessage
    @TruffleBoundary
    public final boolean hasMemberReadSideEffects(String name) {
        return !isCollection() && !(this instanceof Composite) && isMemberReadable(name);
    }

    @ExportMessage
    @TruffleBoundary
    public final Object readMember(String name) throws UnknownIdentifierException, UnsupportedMessageException {
        Object member = find(name);
        if (this instanceof MapValue && !isMemberReadable(name)) {
            throw UnknownIdentifierException.create(name);
        }
        return Lease.escape(member);
    }

    private Object find(String name) throws UnknownIdentifierException, UnsupportedMessageException {
        Lease.escape(this);
        Object member;
        try {
            member = self().member(name);
        } catch (GlebaError e) {
            if (!isMemberReadable(name)) {
                throw UnknownIdentifierException.create(name);
            }
            return Onlookers.showOrThrow(GlebaException.of(e, null));
        }
        member = member == null ? self().hostMember(name) : member;
        Builtin method = member == null ? methodNamed(name) : null;
        if (method != null) {
            return new BoundMethod(this, method);
        } else if (member != null) {
            return member;
        } else if (hasMembers()) {
            throw UnknownIdentifierException.create(name);
        }
        throw UnsupportedMessageException.create();
    }

    private @Nullable Builtin methodNamed(String name) {
        return isPrimitive() ? null : Methods.current().method(this, name);
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean isMemberModifiable(String name) {
        return self().isAssignable(name) && (isMemberReadable(name) || isMemberInvocable(name));
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean isMemberInsertable(String name) {
        return self().isAssignable(name) && !isMemberModifiable(name);
    }

    @ExportMessage
    @TruffleBoundary
    public final void writeMember(String name, Object value, @Bind Node node)
            throws UnknownIdentifierException, UnsupportedMessageException {
        if (!self().isAssignable(name) || !self().setMember(name, HostScalars.fromCaller(value, node))) {
            if (hasMembers()) {
                throw UnknownIdentifierException.create(name);
            }
            throw UnsupportedMessageException.create();
        }
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean isMemberRemovable(String name) {
        return this instanceof MapValue map && map.get(name) != null;
    }

    @ExportMessage
    @TruffleBoundary
    public final void removeMember(String name) throws UnknownIdentifierException, UnsupportedMessageException {
        if (!(this instanceof MapValue map)) {
            throw UnsupportedMessageException.create();
        } else if (map.remove(name) == null) {
            throw UnknownIdentifierException.create(name);
        }
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean isMemberInvocable(String name) {
        Object stored = self().storesMembers() ? self().member(name) : null;
        return stored == null ? methodNamed(name) != null : Values.isCallable(stored);
    }

    @ExportMessage
    public final Object invokeMember(String name, Object[] arguments, @Cached.Shared @Cached HostCallNode call)
            throws UnknownIdentifierException, UnsupportedMessageException {
        return call.execute(findCallable(name), arguments);
    }

    @TruffleBoundary
    private GlebaValue findCallable(String name) throws UnknownIdentifierException, UnsupportedMessageException {
        Object member = find(name);
        if (!Values.isCallable(member)) {
            throw UnsupportedMessageException.create();
        }
        return member instanceof GlebaValue own ? own : new ExactFunction(name, 0, true, a -> Values.call(member, a));
    }

    @ExportMessage
    public final boolean isExecutable() {
        return self().isCallable();
    }

    @ExportMessage
    public final Object execute(Object[] arguments, @Cached.Shared @Cached HostCallNode call)
            throws UnsupportedMessageException {
        if (!isExecutable()) {
            throw UnsupportedMessageException.create();
        }
        return call.execute(self(), arguments);
    }

    @ExportMessage
    @TruffleBoundary
    public final boolean hasExecutableName() {
        return isExecutable() && self().parameters() != null;
    }

    @ExportMessage
    @TruffleBoundary
    public final Object getExecutableName() throws UnsupportedMessageException {
        Signature signature = self().parameters();
        if (signature == null) {
            throw UnsupportedMessageException.create();
        }
        return signature.function();
    }
}
