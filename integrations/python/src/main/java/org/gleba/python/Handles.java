package org.gleba.python;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** The values that Python holds, by number. Counting how often each was sent lets a release cross a new use. */
final class Handles {
    /** One of these is one object in Python. Equal vectors would also pass for the same value, though 0 is not -0. */
    private static final Set<String> WITH_IDENTITY =
            Set.of("buffer", "context", "device", "dtype", "function", "kernel", "module", "stream", "texture");

    private final Map<Long, Entry> byNumber = new ConcurrentHashMap<>();
    private final Map<Entry, Entry> byIdentity = new HashMap<>();
    private final List<Value> dropped = new ArrayList<>();
    private volatile boolean hasDropped;
    private long next;

    static final class Entry {
        final Value value;
        final int hash;
        final boolean hasIdentity;
        final boolean mayHoldMemory;
        long number;
        long sent;

        Entry(Value value, String type) {
            this.value = value;
            hash = value.hashCode();
            hasIdentity = WITH_IDENTITY.contains(type);
            mayHoldMemory = type.equals("buffer") || type.equals("function");
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Entry that && value.equals(that.value);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    synchronized Entry send(Value value, String type) {
        Entry fresh = new Entry(value, type);
        Entry entry = fresh.hasIdentity ? byIdentity.computeIfAbsent(fresh, _ -> fresh) : fresh;
        if (entry.sent++ == 0) {
            entry.number = next++;
            byNumber.put(entry.number, entry);
        }
        return entry;
    }

    Value get(long number) {
        return Objects.requireNonNull(byNumber.get(number)).value;
    }

    /** Each buffer or method, as often as Python has given it back since the last call. Null if there is none. */
    Object @Nullable [] takeDropped() {
        if (!hasDropped) {
            return null;
        }
        synchronized (this) {
            Object[] values = dropped.toArray();
            dropped.clear();
            hasDropped = false;
            return values;
        }
    }

    synchronized void release(long number, long times) {
        Entry entry = Objects.requireNonNull(byNumber.get(number));
        entry.sent -= times;
        for (long i = 0; entry.mayHoldMemory && i < times; i++) {
            dropped.add(entry.value);
        }
        hasDropped = !dropped.isEmpty();
        if (entry.sent == 0) {
            byNumber.remove(number);
            if (entry.hasIdentity) {
                byIdentity.remove(entry);
            }
        }
    }
}
