package org.gleba.python;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The interpreter at the other end: what each side holds of the other, and the way to ask it something. */
final class Python {
    final Handles handles = new Handles();
    final Proxies proxies = new Proxies();

    private final Answerer answerer;
    // A session lasts as long as its process.
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<Visit> visits = ThreadLocal.withInitial(Visit::new);

    private final AtomicLong era = new AtomicLong();
    private final AtomicInteger staying = new AtomicInteger();
    private @Nullable Layer layer;
    private volatile @Nullable Thread finalizer;

    Python(Answerer answerer) {
        this.answerer = answerer;
    }

    /** The context's output comes here, so it can only be made afterwards. */
    void connect(Layer made) {
        layer = made;
    }

    Layer layer() {
        return Objects.requireNonNull(layer);
    }

    Visit visit() {
        return visits.get();
    }

    /** What was read from Python's objects in one era may be stale in the next. */
    long era() {
        return era.get();
    }

    void forget() {
        era.incrementAndGet();
    }

    /** An ordinary exception comes as a {@link PythonException}. Any other stops the script. */
    List<@Nullable Object> ask(String question, List<@Nullable Object> details) {
        List<@Nullable Object> answer = askUnlessStopped(question, details);
        if (answer == null) {
            layer().stop();
        }
        return Objects.requireNonNull(answer);
    }

    /** Null if the call that this thread is making has to end, for the reason in {@link Visit#stop}. */
    @Nullable
    List<@Nullable Object> askUnlessStopped(String question, List<@Nullable Object> details) {
        Visit visit = visit();
        if (visit.stop != null || isGone()) {
            return null;
        }
        Encoder request = new Encoder(this).add(question);
        details.forEach(request::add);
        byte[] answer;
        try {
            answer = answerer.answer(request.finish());
        } catch (RuntimeException raised) {
            visit.stop = raised;
            return null;
        }
        return new Decoder(this, ByteBuffer.wrap(answer)).rest();
    }

    /** From now on only this thread may go back to Python. */
    void beginExit() {
        finalizer = Thread.currentThread();
    }

    private boolean isGone() {
        Thread last = finalizer;
        return last != null && !last.equals(Thread.currentThread());
    }

    /** An interpreter that is exiting kills a thread that comes back to it, which JPype's frames do not survive. */
    void stayIfGone() {
        if (isGone()) {
            staying.incrementAndGet();
            while (true) {
                boolean _ = Thread.interrupted();
                LockSupport.park(this);
            }
        }
    }

    int threadsStaying() {
        return staying.get();
    }
}
