package org.gleba.python;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** The one context of a Python process. A call is one array of bytes each way, as JPype charges for each argument. */
public final class Session {
    static final String LANGUAGE = "gleba";
    private static final Duration PATIENCE_AT_EXIT = Duration.ofSeconds(1);

    private final Python python;
    private final Context context;
    private final Signals signals;
    private final Value services;
    private final Layer layer;
    private volatile boolean wasStopped;

    public Session(Answerer answerer) {
        python = new Python(answerer);
        context = Context.newBuilder(LANGUAGE)
                .allowAllAccess(true)
                .option("engine.WarnInterpreterOnly", "false")
                .out(new Output(python, "stdout", this::hasten))
                .err(new Output(python, "stderr", this::hasten))
                .build();
        layer = new Layer(context.eval(LANGUAGE, "gleba"));
        python.connect(layer);
        signals = new Signals(python, layer.host);
        services = Services.of(context, layer, python.proxies);
    }

    /** The first message. */
    public byte[] services() {
        return new Encoder(python).add(services).finish();
    }

    /** Calls the message's first value with the others. The reply is null for a plain nil. */
    public byte @Nullable [] call(byte[] message, boolean onMainThread) {
        return call(ByteBuffer.wrap(message), onMainThread);
    }

    /** A way to make calls that is quicker than JPype's. */
    public Shortcut shortcut() {
        return new Shortcut(this);
    }

    byte @Nullable [] call(ByteBuffer message, boolean onMainThread) {
        if (!onMainThread) {
            return call(message);
        }
        long outer = signals.enterOnMainThread();
        try {
            return call(message);
        } finally {
            signals.leave(outer);
        }
    }

    private byte @Nullable [] call(ByteBuffer message) {
        python.stayIfGone();
        python.forget();
        Visit visit = python.visit();
        byte[] reply = reply(message, visit);
        python.stayIfGone();
        RuntimeException stop = visit.stop;
        if (stop != null) {
            visit.stop = null;
            wasStopped = true;
            throw stop;
        }
        return reply;
    }

    /** Stops Python's other threads for good. Gives whether the work that is still queued is worth waiting for. */
    public boolean beginExit() {
        python.beginExit();
        try {
            context.interrupt(PATIENCE_AT_EXIT);
            return !wasStopped;
        } catch (TimeoutException _) {
            return false;
        }
    }

    /** How many threads {@link #beginExit} has stopped so far. */
    public int threadsStopped() {
        return python.threadsStaying();
    }

    private void hasten() {
        signals.hasten();
    }

    private byte @Nullable [] reply(ByteBuffer message, Visit visit) {
        try {
            Object[] values = new Decoder(python, message).rest().toArray();
            if (visit.handlingSignals) {
                throw new Refusal("device", "a signal handler cannot use Gleba while it interrupts a call of Gleba's");
            }
            // Not as they arrive, which can be in the middle of an operation.
            Object[] dropped = python.handles.takeDropped();
            if (dropped != null) {
                layer.drop(dropped);
            }
            Value result = layer.call(values);
            if (visit.stop != null || (result.isNull() && !python.proxies.hasEnded())) {
                return null;
            }
            return new Encoder(python).add(result).finish();
        } catch (PolyglotException thrown) {
            return visit.stop != null ? null : failure(thrown).finish();
        } catch (Refusal refusal) {
            return failure(refusal).finish();
        } catch (OutOfMemoryError _) {
            return failure(new Refusal("memory", "the host is out of memory")).finish();
        }
    }

    private Encoder failure(PolyglotException thrown) {
        if (thrown.isHostException() && thrown.asHostException() instanceof Refusal refusal) {
            return failure(refusal);
        }
        Value error = thrown.getGuestObject();
        if (error != null && error.hasMember("report")) {
            return new Encoder(python)
                    .error(
                            error.getMember("kind").asString(),
                            error.getMember("message").asString(),
                            error.getMember("report").asString());
        }
        String message = Objects.requireNonNullElse(thrown.getMessage(), "the call failed");
        return failure(new Refusal(thrown.isResourceExhausted() ? "memory" : "device", message));
    }

    private Encoder failure(Refusal refusal) {
        String message = Objects.requireNonNull(refusal.getMessage());
        return refusal instanceof PythonException raised
                ? new Encoder(python).exception(raised.exception)
                : new Encoder(python).error(refusal.kind, message, "error: " + message);
    }
}
