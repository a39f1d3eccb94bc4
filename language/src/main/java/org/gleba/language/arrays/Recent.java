package org.gleba.language.arrays;

import java.util.ArrayList;
import java.util.List;

/** A small cache that is searched in order, the latest first. A race between threads only loses an item. */
final class Recent<T> {
    private final int capacity;
    private volatile List<T> items = new ArrayList<>(0);

    Recent(int capacity) {
        this.capacity = capacity;
    }

    List<T> items() {
        return items;
    }

    T add(T item) {
        List<T> earlier = items;
        List<T> kept = new ArrayList<>(earlier.subList(0, Math.min(earlier.size(), capacity - 1)));
        kept.addFirst(item);
        items = kept;
        return item;
    }
}
