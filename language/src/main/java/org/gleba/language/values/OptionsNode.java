package org.gleba.language.values;

import com.oracle.truffle.api.dsl.Cached;
import com.oracle.truffle.api.dsl.GenerateInline;
import com.oracle.truffle.api.dsl.GenerateUncached;
import com.oracle.truffle.api.dsl.Specialization;
import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.library.CachedLibrary;
import com.oracle.truffle.api.nodes.Node;
import org.jspecify.annotations.Nullable;

/** Reads {@link Options}. A call site usually has the same names each time, so it asks for those first. */
@GenerateUncached
@GenerateInline(false)
public abstract class OptionsNode extends Node {
    /** What a call site last saw. Threads may race for it, as each reads it once and then checks it. */
    static final class Memory {
        volatile String[] names = GlebaValue.NO_NAMES;
    }

    /** Null if the value cannot be named arguments. */
    abstract @Nullable Options execute(Object value);

    @Specialization(limit = "3")
    static @Nullable Options read(
            Object value,
            @CachedLibrary("value") InteropLibrary interop,
            @CachedLibrary(limit = "3") InteropLibrary keys,
            @CachedLibrary(limit = "3") InteropLibrary strings,
            @Cached(value = "new()", allowUncached = true) Memory memory) {
        String[] names = memory.names;
        Options options;
        try {
            if (names.length == 0) {
                options = null;
            } else if (interop.hasHashEntries(value)) {
                options = interop.getHashSize(value) == names.length ? entries(value, names, interop) : null;
            } else {
                boolean same = interop.hasMembers(value) && lists(interop.getMembers(value), names, keys, strings);
                options = same ? members(value, names, interop) : null;
            }
        } catch (InteropException e) {
            options = null;
        }
        if (options == null) {
            options = Options.read(value);
            memory.names = options == null ? GlebaValue.NO_NAMES : options.names;
        }
        return options;
    }

    private static Options entries(Object map, String[] names, InteropLibrary interop) throws InteropException {
        Object[] values = new Object[names.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = HostScalars.from(map, interop.readHashValue(map, names[i]));
        }
        return new Options(names, values);
    }

    private static Options members(Object object, String[] names, InteropLibrary interop) throws InteropException {
        Object[] values = new Object[names.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = HostScalars.from(object, interop.readMember(object, names[i]));
        }
        return new Options(names, values);
    }

    private static boolean lists(Object members, String[] names, InteropLibrary keys, InteropLibrary strings)
            throws InteropException {
        if (keys.getArraySize(members) != names.length) {
            return false;
        }
        for (int i = 0; i < names.length; i++) {
            if (!names[i].equals(strings.asString(keys.readArrayElement(members, i)))) {
                return false;
            }
        }
        return true;
    }
}
