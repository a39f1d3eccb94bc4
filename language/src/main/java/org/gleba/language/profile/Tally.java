package org.gleba.language.profile;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.gpu.Stopwatch;
import org.gleba.language.values.TextTable;

/** Adds up the times of operations, which any number of contexts and threads may bring. */
public final class Tally {
    /** The table counts every operation; the trace keeps this many. */
    static final int MOST_SLICES = 100_000;

    private final Map<Key, Sum> sums = new LinkedHashMap<>();
    private final List<Slice> slices = new ArrayList<>();
    private final long started = System.nanoTime();
    private long wallNanos;
    private int contexts;

    /** What the operations of one row have in common. */
    record Key(String name, String kind, String device, Line line) {}

    /** Times are in seconds. */
    record Row(Key key, long count, double total, double min, double max, double share, long bytes) {
        double mean() {
            return total / count;
        }

        /** In bytes a second. */
        double bandwidth() {
            return total > 0 ? bytes / total : 0;
        }
    }

    /** One operation. Times are in nanoseconds. */
    record Slice(Key key, Stopwatch.Lane lane, long start, long duration, long bytes) {}

    private final class Sum implements Stopwatch.Account {
        private final Key key;
        private long count;
        private long nanos;
        private long least = Long.MAX_VALUE;
        private long most;
        private long bytes;

        Sum(Key key) {
            this.key = key;
        }

        @Override
        public void add(Stopwatch.Lane lane, long start, long duration, long moved) {
            synchronized (Tally.this) {
                count++;
                nanos += duration;
                least = Math.min(least, duration);
                most = Math.max(most, duration);
                bytes += moved;
                if (slices.size() < MOST_SLICES) {
                    slices.add(new Slice(key, lane, start, duration, moved));
                }
            }
        }
    }

    /** The {@link System#nanoTime} from which slices are counted. */
    long started() {
        return started;
    }

    /** A number for one more device context. */
    synchronized int nextContext() {
        return ++contexts;
    }

    synchronized Stopwatch.Account account(Key key) {
        return sums.computeIfAbsent(key, Sum::new);
    }

    synchronized void stopClock() {
        wallNanos = System.nanoTime() - started;
    }

    synchronized double wall() {
        return wallNanos / 1e9;
    }

    /** The seconds of all operations, which is more than passed if they overlapped. */
    synchronized double total() {
        return sums.values().stream().mapToLong(sum -> sum.nanos).sum() / 1e9;
    }

    synchronized long count() {
        return sums.values().stream().mapToLong(sum -> sum.count).sum();
    }

    /** The longest first. */
    synchronized List<Row> rows() {
        double total = total();
        List<Row> rows = new ArrayList<>();
        for (Sum sum : sums.values()) {
            if (sum.count > 0) {
                double seconds = sum.nanos / 1e9;
                double share = total > 0 ? seconds / total : 0;
                rows.add(new Row(sum.key, sum.count, seconds, sum.least / 1e9, sum.most / 1e9, share, sum.bytes));
            }
        }
        rows.sort(Comparator.comparingDouble(Row::total).reversed());
        return rows;
    }

    public TextTable table() {
        return ProfileTable.of(this);
    }

    /** Writes JSON that Perfetto opens. */
    public synchronized void writeTrace(Writer out) throws IOException {
        new ChromeTrace(out).write(slices, count() - slices.size());
    }
}
