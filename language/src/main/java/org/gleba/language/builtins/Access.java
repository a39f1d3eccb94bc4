package org.gleba.language.builtins;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.syntax.Counterparts;
import org.gleba.language.values.BoundMethod;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Composite;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.ForeignItems;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.RangeValue;
import org.gleba.language.values.Rope;
import org.gleba.language.values.Slice;
import org.gleba.language.values.Strings;
import org.gleba.language.values.Values;
import org.gleba.language.values.VectorValue;
import org.jspecify.annotations.Nullable;

/** Reads and writes the elements and members of any value. */
public final class Access {
    private static final List<String> MAP_READERS = List.of("get", "keys", "values", "items");

    private Access() {}

    @TruffleBoundary
    public static Object index(Object container, Object[] subscripts) {
        if (Strings.is(container)) {
            return GlebaContext.current().codePoints().index(container.toString(), Slice.only(subscripts, container));
        }
        Object element =
                container instanceof GlebaValue own ? own.index(subscripts) : ForeignItems.index(container, subscripts);
        if (element == null) {
            throw Errors.notABuffer(Values.describe(container) + " cannot be indexed", container);
        }
        return element;
    }

    /** Null if the container was changed; for a vector, its changed copy. */
    @TruffleBoundary
    public static @Nullable Object setIndex(Object container, Object[] subscripts, Object value) {
        if (container instanceof VectorValue vector) {
            return vector.withLane(Slice.only(subscripts, vector), value);
        }
        if (container instanceof GlebaValue own
                ? own.setIndex(subscripts, value)
                : ForeignItems.setIndex(container, subscripts, value)) {
            return null;
        }
        throw Errors.type("cannot assign to an element of " + Values.describe(container));
    }

    @TruffleBoundary
    public static @Nullable Object member(Object receiver, String name) {
        if (receiver instanceof GlebaValue own) {
            return own.member(name);
        }
        Object member = Foreign.member(receiver, name);
        return member == null && Foreign.is(receiver) ? lentMethod(receiver, name) : member;
    }

    /** A host's list or map that has no such member takes Gleba's methods that only read, and {@code push}. */
    private static @Nullable Object lentMethod(Object receiver, String name) {
        boolean isList = Foreign.length(receiver) >= 0;
        if (isList && name.equals("push")) {
            return new Builtin(name, "item", "Adds an item at the end.", arguments -> {
                ForeignItems.push(receiver, arguments.get(0));
                return Nil.VALUE;
            });
        }
        boolean reads = name.equals("copy") || (isList ? ItemMethods.NAMES : MAP_READERS).contains(name);
        Object copy = reads ? Foreign.plain(receiver) : receiver;
        Builtin method = method(copy, name);
        return method == null ? null : new BoundMethod(copy, method);
    }

    /** The answer depends only on the receiver's class. */
    @TruffleBoundary
    public static @Nullable Builtin method(Object receiver, String name) {
        return switch (receiver) {
            case String _, Rope _ -> StringMethods.make(name);
            case ListValue _ -> ListMethods.make(name);
            case MapValue _ -> MapMethods.make(name);
            case RangeValue _ -> ItemMethods.make(name);
            case GlebaValue own -> own.method(name);
            default -> null;
        };
    }

    /** The names of a value's members and methods. */
    public static List<String> names(Object receiver) {
        List<String> names =
                new ArrayList<>(receiver instanceof GlebaValue own ? own.memberNames() : Foreign.memberNames(receiver));
        if (Strings.is(receiver)) {
            names.addAll(StringMethods.NAMES);
        } else if (receiver instanceof MapValue) {
            names.addAll(MapMethods.NAMES);
        } else if (receiver instanceof ListValue || receiver instanceof RangeValue) {
            names.addAll(receiver instanceof ListValue ? ListMethods.NAMES : List.of());
            names.addAll(ItemMethods.NAMES);
        }
        return names;
    }

    /** Null if the receiver was changed; for a vector or struct, its changed copy. */
    @TruffleBoundary
    public static @Nullable Object setMember(Object receiver, String name, Object value) {
        Object copy = receiver instanceof Composite composite ? composite.withMember(name, value) : null;
        if (copy != null
                || (receiver instanceof GlebaValue own
                        ? own.setMember(name, value)
                        : Foreign.setMember(receiver, name, value))) {
            return copy;
        }
        if (member(receiver, name) == null && method(receiver, name) == null) {
            throw noMember(receiver, name);
        }
        throw Errors.type("cannot assign to the member '" + name + "' of " + Values.describe(receiver));
    }

    @TruffleBoundary
    public static GlebaError noMember(Object receiver, String name) {
        String sentence = receiver instanceof MapValue
                ? "the map has no key or method '" + name + "'"
                : Values.describe(receiver) + " has no member '" + name + "'";
        if (name.equals("length") || name.equals("len")) {
            return new GlebaError(ErrorKind.NAME, sentence, "write len(x)");
        }
        String advice = Values.typeName(receiver).equals("buffer") ? Counterparts.ofBufferMember(name) : null;
        return advice == null
                ? Errors.unknown(sentence, name, names(receiver))
                : new GlebaError(ErrorKind.NAME, sentence, advice);
    }
}
