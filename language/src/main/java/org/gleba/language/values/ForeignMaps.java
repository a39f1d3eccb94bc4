package org.gleba.language.values;

import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A host's maps: whatever has hash entries, and the plain objects that stand for maps in JavaScript and as proxies. */
final class ForeignMaps {
    private ForeignMaps() {}

    static boolean is(Object value) {
        return Foreign.is(value) && (Foreign.interop().hasHashEntries(value) || isRecord(value));
    }

    private static boolean isRecord(Object value) {
        InteropLibrary interop = InteropLibrary.getUncached(value);
        if (!interop.hasMembers(value)
                || interop.hasArrayElements(value)
                || interop.hasBufferElements(value)
                || interop.hasIterator(value)
                || interop.isIterator(value)
                || interop.isExecutable(value)
                || interop.isException(value)
                || interop.isInstant(value)) {
            return false;
        }
        return switch (Foreign.languageOf(value)) {
            case "JavaScriptLanguage" -> !interop.isMemberReadable(value, "byteOffset");
            // Unlike a proxy, a Java object takes no new members.
            case "HostLanguage" -> interop.isMemberInsertable(value, "");
            default -> false;
        };
    }

    /** Null if the value is no map. */
    static @Nullable MapValue copy(Object value) {
        if (!is(value)) {
            return null;
        }
        MapValue map = new MapValue();
        try {
            if (!Foreign.interop().hasHashEntries(value)) {
                for (String name : Foreign.memberNames(value)) {
                    map.put(name, Objects.requireNonNullElse(Foreign.member(value, name), Nil.VALUE));
                }
                return map;
            }
            ForeignIterator entries =
                    new ForeignIterator(value, Foreign.interop().getHashEntriesIterator(value));
            while (entries.hasNext()) {
                Object entry = entries.nextAsItIs();
                map.put(part(value, entry, 0), part(value, entry, 1));
            }
            return map;
        } catch (InteropException e) {
            throw Errors.value("the entries of " + Values.describe(value) + " cannot be read");
        }
    }

    private static Object part(Object map, Object entry, int position) throws InteropException {
        return HostScalars.from(map, Foreign.interop().readArrayElement(entry, position));
    }

    /** -1 if the value is no map. */
    static long size(Object value) {
        try {
            return is(value) ? Foreign.interop().getHashSize(value) : -1;
        } catch (UnsupportedMessageException e) {
            return Foreign.memberNames(value).size();
        }
    }

    static @Nullable Object get(Object map, Object key) {
        if (!Foreign.interop().hasHashEntries(map)) {
            return Strings.is(key) ? Foreign.member(map, key.toString()) : null;
        }
        try {
            Object known = asStored(map, key);
            return Foreign.interop().isHashEntryReadable(map, known)
                    ? HostScalars.from(map, Foreign.interop().readHashValue(map, known))
                    : null;
        } catch (InteropException e) {
            return null;
        }
    }

    /** False if the host refuses. */
    static boolean put(Object map, Object key, Object value) {
        if (!Foreign.interop().hasHashEntries(map)) {
            return Strings.is(key) && Foreign.setMember(map, key.toString(), value);
        }
        try {
            Foreign.interop().writeHashEntry(map, asStored(map, key), Foreign.export(value));
            return true;
        } catch (InteropException e) {
            return false;
        }
    }

    /** To a Java map an Integer and a Long are different keys, and a small int is more often the former. */
    private static Object asStored(Object map, Object key) {
        if (key instanceof Long number && number == number.intValue() && !holdsLong(map, number)) {
            return number.intValue();
        }
        return Foreign.export(key);
    }

    private static boolean holdsLong(Object map, Long key) {
        try {
            return Foreign.interop().isHashEntryReadable(map, key);
        } catch (AbstractTruffleException e) {
            if (!ForeignErrors.isCatchable(e)) {
                throw e;
            }
            // A sorted map cannot compare a Long with its Integers.
            return false;
        }
    }
}
