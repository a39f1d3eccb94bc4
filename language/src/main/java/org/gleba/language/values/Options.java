package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The contents of an object or map that a host gives as a call's last argument. */
final class Options {
    /** The optional parameters of built-ins that take a map. */
    private static final Set<String> OPEN_TO_MAPS = Set.of("default", "start", "value", "items", "text", "y");

    final String[] names;
    private final Object[] values;

    Options(String[] names, Object[] values) {
        this.names = names;
        this.values = values;
    }

    /** Null if the value is no map, or has a key that is no string. */
    @TruffleBoundary
    static @Nullable Options read(Object value) {
        MapValue map = value instanceof MapValue own ? own : ForeignMaps.copy(value);
        if (map == null) {
            return null;
        }
        List<MapValue.Entry> entries = map.entries();
        Options options = new Options(new String[entries.size()], new Object[entries.size()]);
        for (int i = 0; i < entries.size(); i++) {
            if (!(entries.get(i).key() instanceof String name)) {
                return null;
            }
            options.names[i] = name;
            options.values[i] = entries.get(i).value();
        }
        return options;
    }

    /** Where the map could also be the argument at its position, it is that unless it names only later parameters. */
    boolean areFor(GlebaValue callee, int position) {
        Signature signature = callee.parameters();
        if (signature == null) {
            return true;
        }
        boolean builtIn = callee instanceof Builtin || callee instanceof BoundMethod;
        boolean couldBePositional = signature.isPositional(position)
                ? !builtIn || OPEN_TO_MAPS.contains(signature.name(position))
                : signature.isVariadic();
        if (!couldBePositional) {
            return true;
        }
        for (String name : names) {
            if (!signature.canName(name, position)) {
                return false;
            }
        }
        return names.length > 0;
    }

    Object[] replaceLast(Object[] arguments) {
        Object[] all = new Object[arguments.length - 1 + values.length];
        System.arraycopy(arguments, 0, all, 0, arguments.length - 1);
        System.arraycopy(values, 0, all, arguments.length - 1, values.length);
        return all;
    }
}
