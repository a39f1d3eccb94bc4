package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Set;

/** Turns values into text. It does not recurse, so lists may be nested to any depth, or hold themselves. */
public final class Printer {
    private static final int BRIEF = 80;

    private final boolean mayWait;
    private final StringBuilder out = new StringBuilder();
    private final Deque<Open> open = new ArrayDeque<>();
    private final Set<Object> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());

    /** A list or map whose closing bracket is still to come. */
    private static final class Open {
        final Object container;
        final Iterator<?> items;
        boolean started;

        Open(Object container, Iterator<?> items) {
            this.container = container;
            this.items = items;
        }
    }

    private Printer(boolean mayWait) {
        this.mayWait = mayWait;
    }

    /** As {@code print} shows a value. */
    @TruffleBoundary
    public static String str(Object value) {
        return switch (value) {
            case String text -> text;
            case GlebaValue own -> own.str();
            default -> repr(value);
        };
    }

    /** As a value shows inside a list. */
    @TruffleBoundary
    public static String repr(Object value) {
        return switch (value) {
            case String text -> Strings.quote(text);
            case Double real -> FloatText.shortest(real);
            case Long _, Boolean _ -> value.toString();
            case GlebaValue own -> own.repr();
            default -> Foreign.display(value);
        };
    }

    /** Short enough for an error message. */
    @TruffleBoundary
    public static String brief(Object value) {
        String text = new Printer(false).print(value, 2 * BRIEF);
        return Strings.length(text) <= BRIEF ? text : text.substring(0, text.offsetByCodePoints(0, BRIEF)) + "...";
    }

    static String container(Object value) {
        String text = new Printer(true).print(value, Limits.STRING_LENGTH);
        Limits.stringLength(text.length());
        return text;
    }

    private String print(Object value, int limit) {
        start(value);
        while (!open.isEmpty() && out.length() <= limit) {
            Open current = open.element();
            if (!current.items.hasNext()) {
                out.append(current.container instanceof ListValue ? ']' : '}');
                enclosing.remove(open.pop().container);
                continue;
            }
            out.append(current.started ? ", " : "");
            current.started = true;
            Object item = current.items.next();
            if (item instanceof MapValue.Entry entry) {
                out.append(repr(entry.key())).append(": ");
                item = entry.value();
            }
            start(item);
        }
        return out.toString();
    }

    private void start(Object value) {
        if (!(value instanceof ListValue || value instanceof MapValue)) {
            out.append(mayWait && value instanceof GlebaValue own ? own.asItem() : repr(value));
        } else if (!enclosing.add(value)) {
            out.append(value instanceof ListValue ? "[...]" : "{...}");
        } else if (value instanceof MapValue map) {
            out.append('{');
            open.push(new Open(map, map.entries().iterator()));
        } else {
            out.append('[');
            open.push(new Open(value, Values.iterate(value)));
        }
    }
}
