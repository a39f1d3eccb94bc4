package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads, or else writes, of one block: which bytes, by whom and when. They are in no order.
 *
 * @param <T> who does work: a queue, or a node of a graph
 */
final class Touches<T> {
    private Span[] spans = {};
    private @Nullable Object[] owners = {};
    private long[] ticks = {};
    private int size;

    interface Visitor<T> {
        void visit(T owner, long tick);
    }

    int size() {
        return size;
    }

    Span span(int index) {
        return spans[index];
    }

    @SuppressWarnings("unchecked") // Only add puts owners in.
    T owner(int index) {
        return (T) Objects.requireNonNull(owners[index]);
    }

    long tick(int index) {
        return ticks[index];
    }

    void add(Span span, T owner, long tick) {
        if (size == spans.length) {
            int room = Math.max(2, 2 * size);
            spans = Arrays.copyOf(spans, room);
            owners = Arrays.copyOf(owners, room);
            ticks = Arrays.copyOf(ticks, room);
        }
        spans[size] = span;
        owners[size] = owner;
        ticks[size++] = tick;
    }

    /** What a loop does again and again: if the owner has a touch of this very span, that gets the tick. */
    boolean renew(Span span, T owner, long tick) {
        for (int i = 0; i < size; i++) {
            if (spans[i] == span && owners[i] == owner) {
                ticks[i] = tick;
                return true;
            }
        }
        return false;
    }

    /** The last one takes its place. */
    void remove(int index) {
        size--;
        spans[index] = spans[size];
        owners[index] = owners[size];
        ticks[index] = ticks[size];
        owners[size] = null;
    }

    /** Removes those within the span: everybody's if {@code owner} is null. */
    void removeWithin(Span span, @Nullable T owner) {
        for (int i = size - 1; i >= 0; i--) {
            if ((owner == null || owners[i] == owner) && span.covers(spans[i])) {
                remove(i);
            }
        }
    }

    void visitOverlapping(Span span, @Nullable T except, Visitor<T> visitor) {
        for (int i = 0; i < size; i++) {
            if (owners[i] != except && spans[i].overlaps(span)) {
                visitor.visit(owner(i), ticks[i]);
            }
        }
    }

    /** Joins each owner's touches in pairs of neighbours. A pair has the bytes of both, and the later tick. */
    void joinNeighbours() {
        record Touch<O>(Span span, O owner, long tick) {}
        List<Touch<T>> rising = new ArrayList<>();
        while (size > 0) {
            rising.add(new Touch<>(spans[size - 1], owner(size - 1), ticks[size - 1]));
            remove(size - 1);
        }
        rising.sort(Comparator.comparingLong(touch -> touch.span().first()));
        Map<T, Integer> unpaired = new HashMap<>();
        for (Touch<T> touch : rising) {
            Integer earlier = unpaired.remove(touch.owner());
            if (earlier == null) {
                unpaired.put(touch.owner(), size);
                add(touch.span(), touch.owner(), touch.tick());
            } else {
                spans[earlier] = spans[earlier].hull(touch.span());
                ticks[earlier] = Math.max(ticks[earlier], touch.tick());
            }
        }
    }
}
