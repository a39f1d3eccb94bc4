package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleSafepoint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.gleba.language.syntax.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Equality and order by contents. Neither recurses, so lists may be nested to any depth, or hold themselves. */
public final class Comparison {
    private final Deque<Iterator<Pair>> pending = new ArrayDeque<>();
    private final Set<Visit> visited = new HashSet<>();

    /** Null stands for an item that one side lacks. */
    private record Pair(@Nullable Object left, @Nullable Object right) {}

    /** Lists and maps are equal in Java only if they are the same object. */
    private record Visit(Object left, Object right) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Visit visit
                    && Foreign.areSame(visit.left, left)
                    && Foreign.areSame(visit.right, right);
        }

        @Override
        public int hashCode() {
            return 31 * new Foreign.Identity(left).hashCode() + new Foreign.Identity(right).hashCode();
        }
    }

    private Comparison() {}

    @TruffleBoundary
    public static boolean equal(Object a, Object b) {
        if (a instanceof ListValue x && b instanceof ListValue y && x.size() != y.size()) {
            return false;
        }
        return areContainers(a, b) ? new Comparison().firstDifference(a, b) == null : equalLeaves(a, b);
    }

    /** -1, 0, 1 or {@link Numbers#UNORDERED}. The operator is only for the error. */
    @TruffleBoundary
    public static int order(BinaryOperator operator, Object a, Object b) {
        if (!(isList(a) && isList(b))) {
            return orderLeaves(operator, a, b);
        }
        Comparison comparison = new Comparison();
        Pair difference = comparison.firstDifference(a, b);
        if (difference == null) {
            return 0;
        }
        if (difference.left == null || difference.right == null) {
            return difference.left == null ? -1 : 1;
        }
        return orderLeaves(operator, difference.left, difference.right);
    }

    private static boolean areContainers(Object a, Object b) {
        return (isList(a) && isList(b)) || (isMap(a) && isMap(b));
    }

    private static boolean isList(Object value) {
        return value instanceof ListValue || Foreign.length(value) >= 0;
    }

    private static boolean isMap(Object value) {
        return value instanceof MapValue || ForeignMaps.is(value);
    }

    private @Nullable Pair firstDifference(Object a, Object b) {
        descend(a, b);
        while (!pending.isEmpty()) {
            if (!pending.element().hasNext()) {
                pending.pop();
                continue;
            }
            Pair pair = pending.element().next();
            if (pair.left == null || pair.right == null) {
                return pair;
            } else if (areContainers(pair.left, pair.right)) {
                if (visited.add(new Visit(pair.left, pair.right))) {
                    descend(pair.left, pair.right);
                }
            } else if (!equalLeaves(pair.left, pair.right)) {
                return pair;
            }
        }
        return null;
    }

    private void descend(Object first, Object second) {
        if (Foreign.areSame(first, second)) {
            return;
        }
        TruffleSafepoint.poll(null);
        Object a = Foreign.plain(first);
        Object b = Foreign.plain(second);
        if (a instanceof ListValue left && b instanceof ListValue right) {
            pending.push(itemPairs(left, right));
            return;
        }
        MapValue left = (MapValue) a;
        MapValue right = (MapValue) b;
        List<Pair> pairs = new ArrayList<>();
        if (left.length() != right.length()) {
            pairs.add(new Pair(null, b));
        }
        for (MapValue.Entry entry : left.entries()) {
            pairs.add(new Pair(entry.value(), right.get(entry.key())));
        }
        pending.push(pairs.iterator());
    }

    private static Iterator<Pair> itemPairs(ListValue left, ListValue right) {
        return new Iterator<>() {
            private int position;

            @Override
            public boolean hasNext() {
                return position < Math.max(left.size(), right.size());
            }

            @Override
            public Pair next() {
                int i = position++;
                return new Pair(i < left.size() ? left.get(i) : null, i < right.size() ? right.get(i) : null);
            }
        };
    }

    private static boolean equalLeaves(Object a, Object b) {
        Object x = Numbers.of(a);
        Object y = Numbers.of(b);
        if (x != null && y != null) {
            return Numbers.compare(x, y) == 0;
        }
        if (Strings.is(a) && Strings.is(b)) {
            return a.toString().equals(b.toString());
        }
        if (a instanceof GlebaValue own) {
            return own.isEqualTo(b) || (b instanceof GlebaValue other && other.isEqualTo(a));
        }
        return b instanceof GlebaValue own ? own.isEqualTo(a) : Foreign.areSame(a, b);
    }

    private static int orderLeaves(BinaryOperator operator, Object a, Object b) {
        Object x = Numbers.read(a);
        Object y = Numbers.read(b);
        if (x != null && y != null) {
            return Numbers.compare(x, y);
        }
        if (Strings.is(a) && Strings.is(b)) {
            return Strings.compare(a.toString(), b.toString());
        }
        throw Errors.operands(operator, a, b);
    }
}
