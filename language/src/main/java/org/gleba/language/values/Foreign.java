package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.ArityException;
import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.interop.UnsupportedTypeException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Values of hosts and other languages, as far as the embedder lets scripts see them. */
public final class Foreign {
    private Foreign() {}

    /** A foreign object as a map's key. A host may wrap one object anew each time that it hands it over. */
    record Identity(Object value) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Identity that && areSame(value, that.value);
        }

        @Override
        public int hashCode() {
            try {
                return is(value) ? interop().identityHashCode(value) : System.identityHashCode(value);
            } catch (UnsupportedMessageException e) {
                return System.identityHashCode(value);
            }
        }
    }

    static InteropLibrary interop() {
        return InteropLibrary.getUncached();
    }

    public static boolean is(Object value) {
        return !(value instanceof GlebaValue
                || value instanceof Long
                || value instanceof Double
                || value instanceof String
                || value instanceof Boolean);
    }

    /** Turns a foreign null, bool, number or string into Gleba's own. */
    public static Object adopt(Object value) {
        return HostScalars.adopt(value);
    }

    /** A copy, one level deep, of a foreign list or map; any other value as it is. */
    public static Object plain(Object value) {
        return is(value) ? copy(value) : value;
    }

    @TruffleBoundary
    private static Object copy(Object value) {
        long length = length(value);
        if (length < 0) {
            return Objects.requireNonNullElse(ForeignMaps.copy(value), value);
        }
        Limits.listLength((double) length);
        return ListValue.collect(Values.iterate(length, position -> element(value, position)));
    }

    static boolean areSame(Object a, Object b) {
        return a == b || (is(a) && is(b) && interop().isIdentical(a, b, interop()));
    }

    static boolean isJavaScripts(Object value) {
        return languageOf(value).equals("JavaScriptLanguage");
    }

    /** The simple name of the language's class, which is all that interop tells of it. */
    static String languageOf(Object value) {
        try {
            return interop().hasLanguage(value) ? interop().getLanguage(value).getSimpleName() : "";
        } catch (UnsupportedMessageException e) {
            return "";
        }
    }

    /** Reads like "a foreign value (ArrayList)". */
    static String describe(Object value) {
        if (!(value instanceof TruffleObject)) {
            return "a foreign value";
        }
        try {
            // A proxy's own class would say nothing to the user of a host's layer.
            String name = interop()
                    .asString(
                            interop().isMemberReadable(value, "$type")
                                    ? interop().readMember(value, "$type")
                                    : interop().getMetaSimpleName(interop().getMetaObject(value)));
            return languageOf(value).equals(LanguageClass.VALUE.getSimpleName())
                    ? Values.withArticle(name) + " of another polyglot context"
                    : "a foreign value (" + name + ")";
        } catch (InteropException e) {
            return "a foreign value";
        }
    }

    static boolean isCallable(Object value) {
        return is(value) && (interop().isExecutable(value) || interop().isInstantiable(value));
    }

    /** Calling a class makes an instance. */
    static Object call(Object callee, Object[] arguments, String[] names) {
        if (!isCallable(callee)) {
            throw Errors.notCallable(callee);
        }
        if (names.length > 0) {
            throw Errors.type("a foreign function takes no named arguments");
        }
        Object[] exported = new Object[arguments.length];
        for (int i = 0; i < exported.length; i++) {
            exported[i] = export(arguments[i]);
        }
        try {
            return HostScalars.from(
                    callee,
                    constructs(callee)
                            ? interop().instantiate(callee, exported)
                            : interop().execute(callee, exported));
        } catch (ArityException e) {
            throw Errors.type("the foreign function does not take " + Errors.count(arguments.length, "argument"));
        } catch (InteropException e) {
            throw Errors.type("the foreign function does not take these arguments");
        }
    }

    /** A JavaScript class says that it is executable, but throws if it is called without new. */
    private static boolean constructs(Object callee) {
        return !interop().isExecutable(callee)
                || (interop().isInstantiable(callee)
                        && isJavaScripts(callee)
                        && member(callee, "prototype") != null
                        && !interop().isMemberModifiable(callee, "prototype")
                        && display(callee).startsWith("class"));
    }

    /** Readies a value for a host, which may keep it. */
    static Object export(Object value) {
        return Lease.escape(Strings.flatten(value));
    }

    /** As in Gleba's own maps, a key wins over a method. */
    public static @Nullable Object member(Object value, String name) {
        if (!is(value)) {
            return null;
        }
        Object entry = interop().hasHashEntries(value) ? ForeignMaps.get(value, name) : null;
        try {
            return entry != null || !interop().isMemberReadable(value, name)
                    ? entry
                    : HostScalars.from(value, interop().readMember(value, name));
        } catch (InteropException e) {
            return null;
        }
    }

    /** False if the host refuses. */
    public static boolean setMember(Object receiver, String name, Object value) {
        if (!is(receiver)) {
            return false;
        } else if (interop().hasHashEntries(receiver)) {
            return ForeignMaps.put(receiver, name, value);
        }
        try {
            interop().writeMember(receiver, name, export(value));
            return true;
        } catch (UnsupportedTypeException e) {
            throw Errors.type(
                    "the member '" + name + "' of " + describe(receiver) + " cannot hold " + Values.describe(value));
        } catch (InteropException e) {
            return false;
        }
    }

    public static List<String> memberNames(Object value) {
        List<String> names = new ArrayList<>();
        try {
            Object members = interop().getMembers(value);
            for (long i = 0, count = length(members); i < count; i++) {
                names.add(Printer.str(element(members, i)));
            }
            return names;
        } catch (UnsupportedMessageException e) {
            return names;
        }
    }

    /** The length of a foreign array, or -1. */
    public static long length(Object value) {
        try {
            if (!is(value) || !interop().hasArrayElements(value)) {
                return -1;
            }
            return PythonArrays.is(value)
                    ? PythonArrays.length(value)
                    : interop().getArraySize(value);
        } catch (InteropException e) {
            return -1;
        }
    }

    /** How many items a foreign list or map has, or -1. */
    public static long size(Object value) {
        long length = length(value);
        return length >= 0 ? length : ForeignMaps.size(value);
    }

    public static Object element(Object array, long position) {
        try {
            return HostScalars.from(
                    array,
                    PythonArrays.is(array)
                            ? PythonArrays.get(array, position)
                            : interop().readArrayElement(array, position));
        } catch (InteropException e) {
            throw Errors.index("item " + position + " of the foreign array cannot be read");
        }
    }

    /** As with Gleba's own, the items of a map are its keys. */
    static @Nullable Iterator<Object> iterate(Object value) {
        long length = length(value);
        if (length >= 0) {
            return Values.iterate(length, position -> element(value, position));
        }
        MapValue map = ForeignMaps.copy(value);
        return map != null ? map.iterate() : ForeignIterator.over(value);
    }

    static String display(Object value) {
        return String.valueOf(adopt(interop().toDisplayString(value)));
    }
}
