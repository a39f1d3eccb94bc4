package org.gleba.language.values;

import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import java.util.Iterator;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** The items of a foreign iterable or iterator. */
final class ForeignIterator implements Iterator<Object> {
    private final Object origin;
    private final Object iterator;

    ForeignIterator(Object origin, Object iterator) {
        this.origin = origin;
        this.iterator = iterator;
    }

    static @Nullable ForeignIterator over(Object value) {
        if (!Foreign.is(value)) {
            return null;
        }
        try {
            return new ForeignIterator(
                    value,
                    Foreign.interop().isIterator(value)
                            ? value
                            : Foreign.interop().getIterator(value));
        } catch (UnsupportedMessageException e) {
            return null;
        }
    }

    @Override
    public boolean hasNext() {
        TruffleSafepoint.poll(null);
        try {
            return Foreign.interop().hasIteratorNextElement(iterator);
        } catch (UnsupportedMessageException e) {
            throw unreadable();
        }
    }

    @Override
    public Object next() {
        return HostScalars.from(origin, nextAsItIs());
    }

    Object nextAsItIs() {
        try {
            return Foreign.interop().getIteratorNextElement(iterator);
        } catch (InteropException e) {
            throw unreadable();
        }
    }

    private GlebaError unreadable() {
        return Errors.value("the next item of " + Values.describe(origin) + " cannot be read");
    }
}
