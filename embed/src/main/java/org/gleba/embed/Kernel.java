package org.gleba.embed;

import java.util.ArrayList;
import java.util.List;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A kernel, written in Gleba or found in a {@link KernelModule}. */
public final class Kernel implements AutoCloseable {
    private final Bridge bridge;
    private final Value value;
    private final boolean ownsCode;
    private volatile @Nullable Prepared latest;
    private volatile boolean closed;

    /** A launch's options as Gleba's values. */
    private static final class Prepared {
        final Launch launch;
        final Value caller;
        final Object[] values;

        Prepared(Bridge bridge, Launch launch) {
            this.launch = launch;
            caller = bridge.caller(String.join(",", launch.options.keySet()));
            List<Object> converted = new ArrayList<>();
            for (Object option : launch.options.values()) {
                converted.add(option instanceof Launch.Sizes sizes ? bridge.list(sizes.toArray()) : option);
            }
            values = converted.toArray();
        }
    }

    Kernel(Bridge bridge, Value value, boolean ownsCode) {
        this.bridge = bridge;
        this.value = bridge.require("kernel", value);
        this.ownsCode = ownsCode;
    }

    /**
     * Queues a launch, and returns at once. A fault in the kernel is thrown by the read or the {@link Gleba#sync} that
     * next depends on it.
     *
     * @param arguments {@link DeviceBuffer}s, numbers, booleans, or any {@link Value} that the kernel takes
     */
    public void launch(Launch launch, Object... arguments) {
        if (closed) {
            throw new GlebaException(GlebaException.CLOSED, "the kernel is closed");
        }
        Prepared prepared = latest;
        if (prepared == null || !prepared.launch.equals(launch)) {
            prepared = new Prepared(bridge, launch);
            latest = prepared;
        }
        Bridge.call(prepared.caller, value, arguments, prepared.values);
    }

    /** The kernel as scripts and other languages know it. */
    public Value value() {
        return value;
    }

    /** Ends the use of the kernel. One written in Gleba is closed for scripts too; a module stays open. */
    @Override
    public void close() {
        closed = true;
        if (ownsCode) {
            bridge.close(() -> bridge.member(value, "module"));
        }
    }

    @Override
    public String toString() {
        return value.toString();
    }
}
