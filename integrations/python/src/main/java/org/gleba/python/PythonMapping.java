package org.gleba.python;

import java.util.ArrayList;
import java.util.List;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyHashMap;
import org.graalvm.polyglot.proxy.ProxyIterator;
import org.jspecify.annotations.Nullable;

/** A dict or the like. */
final class PythonMapping extends PythonObject implements ProxyHashMap {
    PythonMapping(Python python, long number) {
        super(python, number);
    }

    @Override
    public long getHashSize() {
        return first(ask("page", 0, 0), Long.class);
    }

    @Override
    public boolean hasHashEntry(Value key) {
        return first(ask("has_key", key), Boolean.class);
    }

    @Override
    public @Nullable Object getHashValue(Value key) {
        return run("item", key).getFirst();
    }

    @Override
    public void putHashEntry(Value key, Value value) {
        if (!first(run("set_item", key, value), Boolean.class)) {
            throw new UnsupportedOperationException();
        }
    }

    @Override
    public Object getHashEntriesIterator() {
        List<@Nullable Object> keysAndValues = ask("entries");
        List<Object> entries = new ArrayList<>();
        for (int i = 0; i < keysAndValues.size(); i += 2) {
            entries.add(ProxyArray.fromList(keysAndValues.subList(i, i + 2)));
        }
        return ProxyIterator.from(entries.iterator());
    }
}
