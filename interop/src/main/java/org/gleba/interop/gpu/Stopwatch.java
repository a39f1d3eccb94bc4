package org.gleba.interop.gpu;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/** Times each operation between two events on its own queue, so that nothing waits which would not have. */
public final class Stopwatch implements Observer {
    private final Client client;
    private final long started;
    private final Map<DeviceContext, Laps> contexts = new ConcurrentHashMap<>();
    /** A graph's steps belong where they were recorded, if that was seen. */
    private final Map<Command, Account> steps = Collections.synchronizedMap(new WeakHashMap<>());

    private volatile boolean stopped;

    /** Who wants the times. It is called under a context's lock. */
    public interface Client {
        /** A number for a context that is met for the first time. */
        int numberContext();

        /** Where the time of the operation that this thread is about to queue will go. */
        Account accountFor(String kind, String name, Device device);
    }

    /** Takes the times of like operations, some time after they have run. */
    public interface Account {
        /** {@code start} is counted from the stopwatch's own. */
        void add(Lane lane, long startNanos, long nanos, long bytes);
    }

    /** A stream. A context's default stream is 0, and the others are numbered as they are met. */
    public record Lane(String device, int context, int stream) {}

    /** {@code started} is the {@link System#nanoTime} from which to count. */
    public Stopwatch(Client client, long started) {
        this.started = started;
        this.client = client;
    }

    @Override
    public void described(Operation operation) {
        DeviceContext context = operation.context;
        if (!stopped && !contexts.containsKey(context)) {
            contexts.keySet().removeIf(DeviceContext::isClosed);
            contexts.put(context, new Laps(context, client.numberContext(), started));
        }
    }

    @Override
    public void before(Operation operation, Queue queue) {
        Laps laps = contexts.get(operation.context);
        if (laps != null) {
            laps.begin(queue, accountFor(operation), operation.bytes());
        }
    }

    @Override
    public void recorded(Operation operation) {
        steps.put(operation.command, accountFor(operation));
    }

    private Account accountFor(Operation operation) {
        Account known = steps.isEmpty() ? null : steps.get(operation.command);
        return known != null
                ? known
                : client.accountFor(word(operation.kind), operation.name, operation.context.device());
    }

    private static String word(Operation.Kind kind) {
        return switch (kind) {
            case LAUNCH, LIBRARY -> "kernel";
            case COPY, IMAGE_COPY, PEER_COPY -> "copy";
            case FILL -> "fill";
            case UPLOAD -> "upload";
            case DOWNLOAD -> "download";
            case GRAPH -> "graph";
        };
    }

    @Override
    public void after(Operation operation, Queue queue) {
        Laps laps = contexts.get(operation.context);
        if (laps != null) {
            laps.end(queue);
        }
    }

    @Override
    public void ended(Operation operation) {
        Laps laps = contexts.get(operation.context);
        if (laps != null) {
            laps.harvest();
        }
    }

    /** Waits for the operations, and hands over their times. Kernels' faults stay pending. */
    public void finish() {
        stopped = true;
        try {
            contexts.values().forEach(Laps::finish);
        } finally {
            abandon();
        }
    }

    /** Hands over only the times that need no wait. */
    public void abandon() {
        stopped = true;
        contexts.values().forEach(Laps::abandon);
        contexts.clear();
    }
}
