package org.gleba.spark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.jspecify.annotations.Nullable;

/** The one engine of this JVM, and the interpreters that wait for a task. */
final class SharedEngine {
    private static final int LEAST_IDLE = 16;

    private final Engine engine = Engine.newBuilder(Interpreter.LANGUAGE)
            .option("engine.WarnInterpreterOnly", "false")
            .build();
    private final Map<String, String> devicesByAddress = new ConcurrentHashMap<>();
    /** The one that has waited longest is first. */
    private final List<Idle> idle = new ArrayList<>();

    private int lent;
    private int mostLent;

    /**
     * What an interpreter was made for.
     *
     * @param device empty for the default one
     * @param folder where the script's relative paths start
     */
    record Purpose(Script script, String device, Path folder) {}

    private record Idle(Purpose purpose, Interpreter interpreter) {}

    /** Spark gives tasks nothing else that lives as long as their executor. */
    private static final class Holder {
        static final SharedEngine INSTANCE = new SharedEngine();
    }

    private SharedEngine() {}

    static SharedEngine get() {
        return Holder.INSTANCE;
    }

    /** An interpreter that its caller closes. */
    Interpreter open() {
        return new Interpreter(newContext().build());
    }

    private Context.Builder newContext() {
        return Context.newBuilder(Interpreter.LANGUAGE).engine(engine).allowAllAccess(true);
    }

    /** The id of the device that Spark means by a GPU's address. */
    String deviceAt(String address) {
        return devicesByAddress.computeIfAbsent(address, _ -> {
            try (Interpreter interpreter = open()) {
                return GpuAddresses.resolve(
                        address, interpreter.run(GpuAddresses::list), System.getenv("CUDA_VISIBLE_DEVICES"));
            }
        });
    }

    /** It comes back through {@link #keep} or {@link #discard}. */
    Interpreter lend(Purpose purpose) {
        Interpreter interpreter = takeIdle(purpose);
        if (interpreter == null) {
            interpreter = new Interpreter(newContext()
                    .option("gleba.Device", purpose.device())
                    .currentWorkingDirectory(purpose.folder())
                    .build());
        }
        synchronized (this) {
            mostLent = Math.max(mostLent, ++lent);
        }
        return interpreter;
    }

    private synchronized @Nullable Interpreter takeIdle(Purpose purpose) {
        for (int i = idle.size() - 1; i >= 0; i--) {
            if (idle.get(i).purpose().equals(purpose)) {
                return idle.remove(i).interpreter();
            }
        }
        return null;
    }

    /** There is room for two scripts on each of the executor's task slots. */
    void keep(Purpose purpose, Interpreter interpreter) {
        Idle evicted;
        synchronized (this) {
            lent--;
            idle.add(new Idle(purpose, interpreter));
            evicted = idle.size() > Math.max(LEAST_IDLE, 2 * mostLent) ? idle.removeFirst() : null;
        }
        if (evicted != null) {
            evicted.interpreter().close();
        }
    }

    void discard(Interpreter interpreter) {
        try {
            interpreter.close();
        } finally {
            synchronized (this) {
                lent--;
            }
        }
    }

    synchronized int lentCount() {
        return lent;
    }

    synchronized List<Interpreter> idleInterpreters() {
        return idle.stream().map(Idle::interpreter).toList();
    }
}
