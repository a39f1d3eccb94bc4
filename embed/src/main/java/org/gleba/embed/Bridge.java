package org.gleba.embed;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;

/** Makes the API's calls into one context, and turns what they throw into {@link GlebaException}. */
final class Bridge {
    static final String LANGUAGE = "gleba";
    /** The hidden member that holds Gleba's syntax as functions. */
    private static final String HOST = "$host";

    private final Value bindings;
    private final Value builtins;
    private final Value host;
    private final Map<String, Value> callers = new ConcurrentHashMap<>();

    Bridge(Context context) {
        builtins = run(() -> context.eval(LANGUAGE, "gleba"));
        bindings = context.getBindings(LANGUAGE);
        if (!builtins.hasMember(HOST)) {
            throw new GlebaException("name", "a script has given the name 'gleba' a meaning of its own");
        }
        host = builtins.getMember(HOST);
    }

    static <T> T run(Supplier<T> work) {
        try {
            return work.get();
        } catch (PolyglotException | IllegalStateException e) {
            throw GlebaException.of(e);
        }
    }

    /** What the name means at a script's top level. */
    Value find(String name) {
        Value owner = run(() -> bindings.hasMember(name) ? bindings : builtins);
        if (!run(() -> owner.hasMember(name))) {
            throw new GlebaException("name", "'" + name + "' is neither a script's top-level name nor a built-in");
        }
        return run(() -> owner.getMember(name));
    }

    Value member(Value owner, String name) {
        return run(() -> host.invokeMember("member", owner, name));
    }

    /** What the name means where no script has taken it. */
    Value builtinValue(String name) {
        return member(builtins, name);
    }

    Value builtin(String name, Map<String, ?> named, Object... arguments) {
        return call(builtinValue(name), named, arguments);
    }

    Value method(Value owner, String name, Object... arguments) {
        return call(member(owner, name), Map.of(), arguments);
    }

    Value call(Value callee, Map<String, ?> named, Object[] arguments) {
        List<String> names = new ArrayList<>();
        List<Object> values = new ArrayList<>();
        named.forEach((name, value) -> {
            names.add(name);
            values.add(unwrap(value));
        });
        return call(caller(String.join(",", names)), callee, arguments, values.toArray());
    }

    /** What calls a value with these named arguments, whose names are joined by commas. */
    Value caller(String names) {
        return callers.computeIfAbsent(names, _ -> run(() -> host.invokeMember("caller", names)));
    }

    /** Every launch comes this way, so it looks nothing up. */
    static Value call(Value caller, Value callee, Object[] arguments, Object[] named) {
        Object[] all = new Object[1 + arguments.length + named.length];
        all[0] = callee;
        for (int i = 0; i < arguments.length; i++) {
            all[1 + i] = unwrap(arguments[i]);
        }
        System.arraycopy(named, 0, all, 1 + arguments.length, named.length);
        try {
            return caller.execute(all);
        } catch (PolyglotException | IllegalStateException e) {
            throw GlebaException.of(e);
        }
    }

    private static Object unwrap(Object argument) {
        if (argument instanceof DeviceBuffer buffer) {
            return buffer.value();
        } else if (argument instanceof Kernel kernel) {
            return kernel.value();
        }
        return argument instanceof KernelModule module ? module.value() : argument;
    }

    /** {@code target[:] = source}, for any number of axes. */
    void assign(Value target, Object source) {
        run(() -> host.invokeMember("set_index", target, unwrap(source)));
    }

    /** Starts a {@code with} on this thread, and gives the function that ends it. */
    Value enter(Value value) {
        return run(() -> host.invokeMember("enter", value));
    }

    Value list(long... numbers) {
        return run(
                () -> host.invokeMember("list", Arrays.stream(numbers).boxed().toArray()));
    }

    String text(Value value) {
        return run(() -> host.invokeMember("str", value).asString());
    }

    /** Gives the value if {@code type(value)} is that. */
    Value require(String type, Value value) {
        String found = text(builtin("type", Map.of(), value));
        if (!found.equals(type)) {
            throw new GlebaException("type", "expected a " + type + ", not a value of the type " + found);
        }
        return value;
    }

    /** Closes a value, which is already so if its context is. */
    void close(Supplier<Value> value) {
        try {
            method(value.get(), "close");
        } catch (GlebaException e) {
            if (!e.kind().equals(GlebaException.CLOSED)) {
                throw e;
            }
        }
    }
}
