package org.gleba.python;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyIterable;
import org.graalvm.polyglot.proxy.ProxyIterator;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/** Any object of Python's. Each claims to be iterable, as Gleba takes a proxy with nothing but members for a map. */
class PythonObject implements ProxyObject, ProxyIterable {
    private static final String TYPE = "$type";

    final Python python;
    final long number;

    PythonObject(Python python, long number) {
        this.python = python;
        this.number = number;
    }

    /** Has Python answer the question of that name in {@code _answers.py}. */
    final List<@Nullable Object> ask(String question, @Nullable Object... details) {
        List<@Nullable Object> request = new ArrayList<>();
        request.add(this);
        for (Object detail : details) {
            request.add(detail);
        }
        return python.ask(question, request);
    }

    /** As {@link #ask}, where the user's code may run and change anything. */
    final List<@Nullable Object> run(String question, @Nullable Object... details) {
        try {
            return ask(question, details);
        } finally {
            python.forget();
        }
    }

    static <T> T first(List<@Nullable Object> answer, Class<T> type) {
        return type.cast(Objects.requireNonNull(answer.getFirst()));
    }

    @Override
    public boolean hasMember(String key) {
        // Hosts' layers in Gleba look for members that start so.
        return key.startsWith("$") ? key.equals(TYPE) : first(run("has_attribute", key), Boolean.class);
    }

    @Override
    public @Nullable Object getMember(String key) {
        return (key.equals(TYPE) ? ask("type") : run("attribute", key)).getFirst();
    }

    @Override
    public void putMember(String key, Value value) {
        run("set_attribute", key, value);
    }

    @Override
    public Object getMemberKeys() {
        return ProxyArray.fromList(run("attributes"));
    }

    @Override
    public Object getIterator() {
        PythonObject iterator = first(run("iterator"), PythonObject.class);
        return ProxyIterator.from(new Iterator<@Nullable Object>() {
            private @Nullable List<@Nullable Object> ahead;

            @Override
            public boolean hasNext() {
                if (ahead == null) {
                    ahead = iterator.run("next_item");
                }
                return !ahead.isEmpty();
            }

            @Override
            public @Nullable Object next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                Object item = Objects.requireNonNull(ahead).getFirst();
                ahead = null;
                return item;
            }
        });
    }

    @Override
    public String toString() {
        return first(run("text"), String.class);
    }
}
