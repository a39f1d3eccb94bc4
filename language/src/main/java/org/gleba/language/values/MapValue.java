package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Bind;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.UnknownKeyException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.nodes.Node;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** A map, which keeps its keys in the order in which they came. */
@ExportLibrary(InteropLibrary.class)
public final class MapValue extends GlebaValue {
    private final SequencedMap<Object, Entry> entries = new LinkedHashMap<>();
    private @Nullable Supplier<Map<String, Object>> rest;

    private volatile Map<String, Object> members = Map.of();

    public record Entry(Object key, Object value) {}

    /** Gives it members that are not among its entries, and that a key of the same name hides. Returns this map. */
    public MapValue withMembers(Map<String, Object> named) {
        members = named;
        return this;
    }

    /** Adds entries that are costly to make, but only once a use of the map could tell. Returns this map. */
    public synchronized MapValue followedBy(Supplier<Map<String, Object>> more) {
        rest = more;
        return this;
    }

    private SequencedMap<Object, Entry> all() {
        if (rest != null) {
            rest.get().forEach((key, value) -> entries.putIfAbsent(key, new Entry(key, value)));
            rest = null;
        }
        return entries;
    }

    /** Equal numbers are one key, whatever their types. */
    private static @Nullable Object tryKey(Object value) {
        if (value instanceof Double real && Double.isFinite(real) && real == Math.rint(real)) {
            return tryKey(Numbers.truncate(real));
        }
        if (value instanceof Boolean) {
            return Numbers.of(value);
        }
        if (Foreign.is(value)) {
            return new Foreign.Identity(value);
        }
        return value instanceof GlebaValue own ? own.key() : value;
    }

    private static boolean isKey(Object value) {
        return !(value instanceof Slice) && tryKey(value) != null;
    }

    private static Object keyOf(Object value) {
        Object key = value instanceof Slice ? null : tryKey(value);
        if (key == null) {
            throw Errors.type(Values.describe(value) + " cannot be a map's key");
        }
        return key;
    }

    @TruffleBoundary
    public synchronized @Nullable Object get(Object key) {
        Entry entry = entries.get(keyOf(key));
        if (entry == null && rest != null) {
            entry = all().get(keyOf(key));
        }
        return entry == null ? null : entry.value;
    }

    /** Returns this map. */
    @TruffleBoundary
    public synchronized MapValue put(Object key, Object value) {
        Object identity = keyOf(key);
        Entry old = all().get(identity);
        all().put(identity, new Entry(old == null ? Strings.flatten(key) : old.key, value));
        return this;
    }

    public synchronized @Nullable Object remove(Object key) {
        Entry entry = all().remove(keyOf(key));
        return entry == null ? null : entry.value;
    }

    public synchronized void clear() {
        all().clear();
    }

    public MapValue putAll(MapValue other) {
        for (Entry entry : other.entries()) {
            put(entry.key, entry.value);
        }
        return this;
    }

    /** A copy. */
    public synchronized List<Entry> entries() {
        return new ArrayList<>(all().values());
    }

    /** A new list of {@code [key, value]} lists. */
    public ListValue pairs() {
        ListValue pairs = ListValue.of();
        for (Entry entry : entries()) {
            pairs.push(ListValue.of(entry.key, entry.value));
        }
        return pairs;
    }

    public GlebaError missing(Object key) {
        String hint = Strings.is(key) ? NearNames.hint(key.toString(), memberNames()) : null;
        return new GlebaError(ErrorKind.INDEX, "the map has no key " + Printer.brief(key), hint);
    }

    @Override
    public String typeName() {
        return "map";
    }

    @Override
    public String repr() {
        return Printer.container(this);
    }

    @Override
    public synchronized long length() {
        return all().size();
    }

    @Override
    public @Nullable Object key() {
        return null;
    }

    /** The members that are not among its entries, as a map; nil if there are none. */
    public Object otherMembers() {
        MapValue map = new MapValue();
        members.forEach(map::put);
        return members.isEmpty() ? Nil.VALUE : map;
    }

    @Override
    public @Nullable Object member(String name) {
        Object value = get(name);
        return value != null ? value : members.get(name);
    }

    @Override
    public boolean setMember(String name, Object value) {
        put(name, value);
        return true;
    }

    @Override
    public boolean isAssignable(String name) {
        return true;
    }

    @Override
    public boolean storesMembers() {
        return true;
    }

    @Override
    public List<String> memberNames() {
        List<String> names = new ArrayList<>();
        for (Entry entry : entries()) {
            if (entry.key instanceof String name) {
                names.add(name);
            }
        }
        return names;
    }

    @Override
    public Object index(Object[] subscripts) {
        Object key = Slice.only(subscripts, this);
        Object value = get(key);
        if (value == null) {
            throw missing(key);
        }
        return value;
    }

    @Override
    public boolean setIndex(Object[] subscripts, Object value) {
        put(Slice.only(subscripts, this), value);
        return true;
    }

    @Override
    public Boolean contains(Object item) {
        return get(item) != null;
    }

    @Override
    public synchronized Iterator<Object> iterate() {
        Iterator<Entry> remaining = all().values().iterator();
        long length = length();
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return remaining.hasNext() || length() != length;
            }

            @Override
            public Object next() {
                try {
                    synchronized (MapValue.this) {
                        return remaining.next().key;
                    }
                } catch (ConcurrentModificationException | NoSuchElementException e) {
                    throw new GlebaError(
                            ErrorKind.VALUE,
                            "the map's keys changed during the loop",
                            "loop over m.keys(), which is a copy");
                }
            }
        };
    }

    @Override
    public @Nullable Object binary(BinaryOperator operator, Object other, boolean reflected) {
        return operator == BinaryOperator.BIT_OR && other instanceof MapValue later
                ? new MapValue().putAll(this).putAll(later)
                : null;
    }

    @Override
    public boolean updateInPlace(BinaryOperator operator, Object other) {
        if (operator == BinaryOperator.BIT_OR && Foreign.plain(other) instanceof MapValue later) {
            putAll(later);
            return true;
        }
        return false;
    }

    @ExportMessage
    boolean hasHashEntries() {
        return true;
    }

    @ExportMessage
    @TruffleBoundary
    long getHashSize() {
        return length();
    }

    @ExportMessage(name = "isHashEntryReadable")
    @ExportMessage(name = "isHashEntryModifiable")
    @ExportMessage(name = "isHashEntryRemovable")
    @TruffleBoundary
    boolean holds(Object key) {
        Object adopted = Foreign.adopt(key);
        return isKey(adopted) && get(adopted) != null;
    }

    @ExportMessage
    @TruffleBoundary
    boolean isHashEntryInsertable(Object key) {
        return isKey(Foreign.adopt(key)) && !holds(key);
    }

    @ExportMessage
    @TruffleBoundary
    Object readHashValue(Object key) throws UnknownKeyException {
        Object value = holds(key) ? get(Foreign.adopt(key)) : null;
        if (value == null) {
            throw UnknownKeyException.create(key);
        }
        return Lease.escape(value);
    }

    @ExportMessage
    @TruffleBoundary
    void writeHashEntry(Object key, Object value, @Bind Node node) throws UnknownKeyException {
        if (!isKey(Foreign.adopt(key))) {
            throw UnknownKeyException.create(key);
        }
        put(HostScalars.fromCaller(key, node), HostScalars.fromCaller(value, node));
    }

    @ExportMessage
    @TruffleBoundary
    void removeHashEntry(Object key) throws UnknownKeyException {
        if (!holds(key) || remove(Foreign.adopt(key)) == null) {
            throw UnknownKeyException.create(key);
        }
    }

    @ExportMessage
    @TruffleBoundary
    Object getHashEntriesIterator() {
        return new ItemIterator(pairs().iterate());
    }
}
