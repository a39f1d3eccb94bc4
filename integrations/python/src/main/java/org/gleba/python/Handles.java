package org.gleba.python;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.graalvm.polyglot.Value;

/** The values that Python holds, by number. Counting how often each was sent lets a release cross a new use. */
final class Handles {
    /** One of these is one object in Python. Equal vectors would also pass for the same value, though 0 is not -0. */
    private static final Set<String> WITH_IDENTITY =
            Set.of("buffer", "context", "device", "dtype", "function", "kernel", "module", "stream", "texture");

    private final Map<Long, Entry> byNumber = new ConcurrentHashMap<>();
    private final Map<Entry, Entry> byIdentity = new HashMap<>();
    private long next;

    static final class Entry {
        final Value value;
        final int hash;
        final boolean hasIdentity;
        long number;
        long sent;

        Entry(Value value, String type) {
            this.value = value;
            hash = value.hashCode();
            hasIdentity = WITH_IDENTITY.contains(type);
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

    synchronized void release(long number, long times) {
        Entry entry = Objects.requireNonNull(byNumber.get(number));
        entry.sent -= times;
        if (entry.sent == 0) {
            byNumber.remove(number);
            if (entry.hasIdentity) {
                byIdentity.remove(entry);
            }
        }
    }
}
