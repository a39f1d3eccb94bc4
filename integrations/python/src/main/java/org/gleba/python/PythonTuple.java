package org.gleba.python;

import java.util.List;
import java.util.stream.Collectors;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.jspecify.annotations.Nullable;

/** A copy of a short tuple of ints. */
record PythonTuple(List<@Nullable Object> items) implements ProxyArray {
    @Override
    public @Nullable Object get(long index) {
        if (index < 0 || index >= items.size()) {
            throw new ArrayIndexOutOfBoundsException();
        }
        return items.get((int) index);
    }

    @Override
    public void set(long index, Value value) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long getSize() {
        return items.size();
    }

    @Override
    public String toString() {
        return items.stream()
                .map(String::valueOf)
                .collect(Collectors.joining(", ", "(", items.size() == 1 ? ",)" : ")"));
    }
}
