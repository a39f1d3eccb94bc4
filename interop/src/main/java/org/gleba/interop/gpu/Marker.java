package org.gleba.interop.gpu;

import org.gleba.interop.backend.DriverContext;

/** A driver's event at a known point of a queue. It counts its holders, as one may wait while another closes it. */
final class Marker {
    private static final long FOREIGN = -1;

    private final DriverContext driver;
    private final long event;
    private final Queue queue;
    private final long tick;
    private int holds = 1;

    Marker(DriverContext driver, Queue queue, boolean timed) {
        this.driver = driver;
        this.event = driver.record(queue.handle, timed);
        this.queue = queue;
        this.tick = queue.issued;
    }

    /** Another process's event, which belongs to no queue here. */
    Marker(DriverContext driver, long event) {
        this.driver = driver;
        this.event = event;
        queue = new Queue(0);
        tick = FOREIGN;
    }

    boolean isForeign() {
        return tick == FOREIGN;
    }

    long event() {
        return event;
    }

    Queue queue() {
        return queue;
    }

    long tick() {
        return tick;
    }

    boolean poll() {
        boolean done = driver.hasHappened(event);
        if (done) {
            happened();
        }
        return done;
    }

    void happened() {
        queue.reached(tick);
    }

    Marker hold() {
        holds++;
        return this;
    }

    void release() {
        if (--holds == 0) {
            driver.destroyEvent(event);
        }
    }
}
