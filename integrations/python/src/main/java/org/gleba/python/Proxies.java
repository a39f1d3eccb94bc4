package org.gleba.python;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The objects of Python's that Gleba holds. Python keeps each until the collector has taken its proxy. */
final class Proxies {
    private final Map<Long, Loan> byNumber = new HashMap<>();
    private final ReferenceQueue<PythonObject> collected = new ReferenceQueue<>();
    private final Queue<Loan> ended = new ConcurrentLinkedQueue<>();

    final class Loan extends WeakReference<PythonObject> {
        final long number;
        long received;

        Loan(PythonObject proxy) {
            super(proxy, collected);
            number = proxy.number;
        }
    }

    /** An object with a negative number is lent for one call only, and Python takes it back by itself. */
    synchronized PythonObject receive(long number, Supplier<PythonObject> maker) {
        if (number < 0) {
            return maker.get();
        }
        Loan loan = byNumber.get(number);
        PythonObject proxy = loan == null ? null : loan.get();
        if (loan == null || proxy == null) {
            proxy = maker.get();
            loan = new Loan(proxy);
            byNumber.put(number, loan);
        }
        loan.received++;
        return proxy;
    }

    boolean hasEnded() {
        for (Loan loan = (Loan) collected.poll(); loan != null; loan = (Loan) collected.poll()) {
            synchronized (this) {
                byNumber.remove(loan.number, loan);
            }
            ended.add(loan);
        }
        return !ended.isEmpty();
    }

    /** The next one to give back. */
    @Nullable
    Loan nextEnded() {
        return hasEnded() ? ended.poll() : null;
    }

    /** Ends every loan that nothing reaches, without waiting for the JVM's own thread to notice. */
    void collect() {
        System.gc();
        synchronized (this) {
            for (Loan loan : byNumber.values()) {
                if (loan.refersTo(null)) {
                    loan.enqueue();
                }
            }
        }
    }
}
