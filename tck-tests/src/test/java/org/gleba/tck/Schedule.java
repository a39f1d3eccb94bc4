package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.gleba.interop.backend.DriverGraph;

/**
 * Streams and events whose work is put off, and then run in a seeded order. Only what a driver promises holds it back:
 * the order within a stream, a stream's wait for an event, and the host's.
 */
final class Schedule {
    /** Work that was queued. {@code after} says how much of each stream is certain to be done before it starts. */
    record Work(String name, Line line, int position, Map<Line, Integer> after) {
        boolean follows(Work earlier) {
            return after.getOrDefault(earlier.line, 0) >= earlier.position;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static final class Line {
        private final Deque<Runnable> pending = new ArrayDeque<>();
        private final Map<Line, Integer> reached = new HashMap<>();
        private int done;

        private int issued() {
            return reached.getOrDefault(this, 0);
        }

        private void add(Runnable step) {
            pending.addLast(step);
            reached.merge(this, 1, Integer::sum);
        }

        private Event now() {
            return new Event(this, issued(), Map.copyOf(reached));
        }

        private void waitFor(Event event) {
            merge(reached, event.reached);
            add(event::bringAbout);
        }

        private void runUntil(int position) {
            while (done < position) {
                done++;
                pending.removeFirst().run();
            }
        }
    }

    private record Event(Line line, int position, Map<Line, Integer> reached) {
        void bringAbout() {
            line.runUntil(position);
        }
    }

    private final Map<Long, Line> streams = new LinkedHashMap<>();
    private final Map<Long, Event> events = new HashMap<>();
    private final Map<Line, Integer> seenByHost = new HashMap<>();
    private final List<Work> log = new ArrayList<>();
    private long handles;
    private Random random = new Random(0);
    /** Of a hundred pieces of work, after how many some stream runs on though nothing waits for it. */
    private int haste;

    private int waits;
    private int recorded;
    private int dropped = -1;
    /** The stream whose wait was dropped. It runs all that it is given at once, and so overtakes whatever it can. */
    private Line unbound;

    /** Some seeds run nothing before it is needed, and others run much. */
    void shuffle(long seed) {
        start(seed, (int) (seed % 4) * 25, -1);
    }

    /** From now on nothing runs before it is needed. */
    void holdBack() {
        start(0, 0, -1);
    }

    /** From now on an event has happened whenever it is asked about. */
    void keepUp() {
        start(0, 100, -1);
    }

    /** As {@link #holdBack}, but the wait of that number, counted from now and from 0, is ignored. */
    void drop(int wait) {
        start(0, 0, wait);
    }

    private void start(long seed, int chosenHaste, int wait) {
        streams.values().forEach(line -> line.runUntil(line.issued()));
        streams.values().forEach(line -> line.reached.keySet().retainAll(Set.of(line)));
        seenByHost.clear();
        random = new Random(seed);
        haste = chosenHaste;
        dropped = wait;
        unbound = null;
        waits = 0;
        recorded = 0;
        log.clear();
    }

    /** How many waits of streams, and edges of graphs, there have been since the order was chosen. */
    int waits() {
        return waits;
    }

    /** What was queued since the order was chosen. */
    List<Work> log() {
        return List.copyOf(log);
    }

    long createStream() {
        streams.put(++handles, new Line());
        return handles;
    }

    void destroyStream(long stream) {
        Line line = streams.remove(stream);
        line.runUntil(line.issued());
        seenByHost.remove(line);
        streams.values().forEach(other -> other.reached.remove(line));
    }

    /** Runs a graph as CUDA may: each node on a stream of its own, which waits only for the node's edges. */
    void launch(long stream, List<DriverGraph.Node> nodes) {
        Line outer = streams.get(stream);
        Event start = outer.now();
        List<Event> ends = new ArrayList<>();
        for (DriverGraph.Node node : nodes) {
            long branch = createStream();
            Line line = streams.get(branch);
            line.waitFor(start);
            node.after().forEach(earlier -> waitUnlessDropped(line, ends.get(earlier)));
            node.issue().accept(branch);
            ends.add(line.now());
            streams.remove(branch);
        }
        Collections.shuffle(ends, random);
        ends.forEach(outer::waitFor);
        perhapsRun(outer);
    }

    void queue(long stream, String name, Runnable step) {
        Line line = streams.get(stream);
        merge(line.reached, seenByHost);
        log.add(new Work(name, line, line.issued() + 1, Map.copyOf(line.reached)));
        line.add(step);
        perhapsRun(line);
    }

    private void perhapsRun(Line line) {
        if (line == unbound) {
            line.runUntil(line.issued());
        } else if (random.nextInt(100) < haste) {
            List<Line> all = List.copyOf(streams.values());
            Line hasty = random.nextBoolean() ? line : all.get(random.nextInt(all.size()));
            hasty.runUntil(hasty.issued() - random.nextInt(2));
        }
    }

    /** How many events were recorded since the order was chosen. */
    int recorded() {
        return recorded;
    }

    long record(long stream) {
        recorded++;
        events.put(++handles, streams.get(stream).now());
        return handles;
    }

    void streamWait(long stream, long event) {
        waitUnlessDropped(streams.get(stream), events.get(event));
    }

    private void waitUnlessDropped(Line line, Event event) {
        if (waits++ == dropped) {
            unbound = line;
        } else {
            line.waitFor(event);
        }
    }

    /** A script may ask until the answer is yes, so asking sometimes moves a hasty schedule on. */
    boolean hasHappened(long handle) {
        Event event = events.get(handle);
        boolean happened = event.line.done >= event.position || random.nextInt(100) < haste;
        if (happened) {
            awaitEvent(handle);
        }
        return happened;
    }

    void awaitEvent(long handle) {
        Event event = events.get(handle);
        event.bringAbout();
        merge(seenByHost, event.reached);
    }

    void destroyEvent(long handle) {
        assertThat(events.remove(handle)).as("an event is destroyed once").isNotNull();
    }

    private static void merge(Map<Line, Integer> into, Map<Line, Integer> from) {
        from.forEach((line, position) -> into.merge(line, position, Math::max));
    }
}
