package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * A long string that was made by {@code +}. It is a prefix of a buffer that later concatenations go on filling, so
 * {@code s += x} in a loop takes linear time.
 */
@ExportLibrary(InteropLibrary.class)
public final class Rope extends GlebaValue {
    private static final int SHORTEST = 256;

    private final StringBuilder buffer;
    private final int chars;
    private final int codePoints;
    private @Nullable String flat;

    private Rope(StringBuilder buffer, int codePoints) {
        this.buffer = buffer;
        this.chars = buffer.length();
        this.codePoints = codePoints;
    }

    static Object concat(Object left, String right) {
        if (left instanceof Rope rope) {
            Limits.stringLength((double) rope.chars + right.length());
            synchronized (rope.buffer) {
                if (rope.buffer.length() == rope.chars) {
                    return new Rope(rope.buffer.append(right), rope.codePoints + Strings.length(right));
                }
            }
        }
        String start = left.toString();
        int length = Limits.stringLength((double) start.length() + right.length());
        if (start.length() < SHORTEST) {
            return start.concat(right);
        }
        return new Rope(
                new StringBuilder(length).append(start).append(right), Strings.length(start) + Strings.length(right));
    }

    @Override
    @TruffleBoundary
    public String toString() {
        String text = flat;
        if (text == null) {
            synchronized (buffer) {
                text = buffer.substring(0, chars);
            }
            flat = text;
        }
        return text;
    }

    @Override
    public String typeName() {
        return "string";
    }

    @Override
    public String repr() {
        return Strings.quote(toString());
    }

    @Override
    public String str() {
        return toString();
    }

    @Override
    public long length() {
        return codePoints;
    }

    @Override
    public Iterator<Object> iterate() {
        return Strings.iterate(toString());
    }

    @Override
    public Object key() {
        return toString();
    }

    @ExportMessage
    boolean isString() {
        return true;
    }

    @ExportMessage
    String asString() {
        return toString();
    }
}
