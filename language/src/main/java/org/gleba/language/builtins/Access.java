package org.gleba.language.builtins;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Composite;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.RangeValue;
import org.gleba.language.values.Rope;
import org.gleba.language.values.Slice;
import org.gleba.language.values.Strings;
import org.gleba.language.values.Values;
import org.gleba.language.values.VectorValue;
import org.jspecify.annotations.Nullable;

/** Reads and writes the elements and members of any value. */
public final class Access {
    private Access() {}

    @TruffleBoundary
    public static Object index(Object container, Object[] subscripts) {
        if (Strings.is(container)) {
            return GlebaContext.current().codePoints().index(container.toString(), Slice.only(subscripts, container));
        }
        Object element = container instanceof GlebaValue own ? own.index(subscripts) : null;
        if (element != null) {
            return element;
        }
        long length = container instanceof GlebaValue ? -1 : Foreign.length(container);
        if (length < 0) {
            throw Errors.type(Values.describe(container) + " cannot be indexed");
        }
        return Foreign.element(container, Slice.position(Slice.only(subscripts, container), length, container));
    }

    /** Null if the container was changed; for a vector, its changed copy. */
    @TruffleBoundary
    public static @Nullable Object setIndex(Object container, Object[] subscripts, Object value) {
        if (container instanceof VectorValue vector) {
            return vector.withLane(Slice.only(subscripts, vector), value);
        }
        if (container instanceof GlebaValue own && own.setIndex(subscripts, value)) {
            return null;
        }
        throw Errors.type("cannot assign to an element of " + Values.describe(container));
    }

    @TruffleBoundary
    public static @Nullable Object member(Object receiver, String name) {
        return receiver instanceof GlebaValue own ? own.member(name) : Foreign.member(receiver, name);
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
    static List<String> names(Object receiver) {
        List<String> names = new ArrayList<>(receiver instanceof GlebaValue own ? own.memberNames() : List.of());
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
        if (copy != null || (receiver instanceof GlebaValue own && own.setMember(name, value))) {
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
        return Errors.unknown(sentence, name, names(receiver));
    }
}
