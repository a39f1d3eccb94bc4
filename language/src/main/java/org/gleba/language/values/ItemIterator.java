package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.StopIterationException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import java.util.Iterator;
import org.gleba.interop.error.GlebaError;

/** A value's items, for a host to go through. */
@ExportLibrary(InteropLibrary.class)
public final class ItemIterator extends GlebaValue {
    private final Iterator<Object> items;

    public ItemIterator(Iterator<Object> items) {
        this.items = items;
    }

    @Override
    public String typeName() {
        return "iterator";
    }

    @Override
    public Iterator<Object> iterate() {
        return items;
    }

    @ExportMessage
    boolean isIterator() {
        return true;
    }

    @ExportMessage
    @TruffleBoundary
    boolean hasIteratorNextElement() {
        try {
            return items.hasNext();
        } catch (GlebaError e) {
            throw GlebaException.of(e, null);
        }
    }

    @ExportMessage
    @TruffleBoundary
    Object getIteratorNextElement() throws StopIterationException {
        if (!hasIteratorNextElement()) {
            throw StopIterationException.create();
        }
        try {
            return Foreign.export(items.next());
        } catch (GlebaError e) {
            throw GlebaException.of(e, null);
        }
    }
}
