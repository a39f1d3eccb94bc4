package org.gleba.language.values;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A namespace of functions for a host's layer. */
public abstract class HostFunctions extends GlebaValue {
    private final Map<String, ExactFunction> functions = new LinkedHashMap<>();

    protected final ExactFunction exactly(int count, String name, Function<Object[], Object> body) {
        return add(new ExactFunction(name, count, false, body));
    }

    protected final ExactFunction atLeast(int count, String name, Function<Object[], Object> body) {
        return add(new ExactFunction(name, count, true, body));
    }

    private ExactFunction add(ExactFunction function) {
        functions.put(function.name(), function);
        return function;
    }

    @Override
    public final String typeName() {
        return "namespace";
    }

    @Override
    public final @Nullable Object member(String name) {
        return functions.get(name);
    }

    @Override
    public final List<String> memberNames() {
        return List.copyOf(functions.keySet());
    }

    @Override
    public final boolean storesMembers() {
        return true;
    }
}
