package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Program;
import org.gleba.interop.ir.Target;
import org.jspecify.annotations.Nullable;

/**
 * Owns memory, streams and kernels on one device. One lock guards all of them, so any thread may call; a wait that
 * the script asked for lets go of the lock meanwhile.
 */
public final class DeviceContext implements AutoCloseable {
    private static final int MAX_SHARED_OBJECTS = 4096;

    final DriverContext driver;
    final Devices.Settings settings;
    final Stats stats = new Stats();
    final Reclaimer reclaimer = new Reclaimer();
    final @Nullable MapPlan[] mapPlans = new MapPlan[MapPlan.REMEMBERED];
    final Suspects suspects = new Suspects();
    final Peers peers = new Peers(this);
    final Sharing sharing = new Sharing(this);
    final KnownObjects known = new KnownObjects(this);
    final Watchers watchers;
    final Waiter waiter;
    final Timeline timeline;
    final Lanes lanes;
    final Reuse reuse;
    final ReductionScratch scratch = new ReductionScratch(this);
    final Exposed exposed;
    final Pool pool;
    final Staging staging;
    final Faults faults;
    final KernelTable kernels;
    final PrintReader printReader;
    final VendorCalls vendorCalls;
    final GlSide glSide;

    /** Whether any block has ever had a {@link Twin}. */
    boolean hasTwins;

    private final Device device;
    private final Target target;
    private final boolean primary;
    private final Stream defaultStream;
    private final Operation operation = new Operation(this);
    private final ConcurrentMap<Object, Object> shared = new ConcurrentHashMap<>();
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition noWaiters = lock.newCondition();
    /** Why nothing can be done any more, after a kernel's fault. */
    private volatile @Nullable GlebaError spoilt;

    private int waiters;
    private volatile boolean closed;

    DeviceContext(
            Device device,
            boolean primary,
            DriverContext driver,
            @Nullable GlPartner partner,
            Devices.Settings settings) {
        glSide = new GlSide(this, driver, partner);
        this.device = device;
        target = device.info().target();
        this.primary = primary;
        this.driver = driver;
        this.settings = settings;
        driver.supervise(settings.supervisor());
        watchers = device.watchers();
        waiter = new Waiter(driver, device.info().gpu(), settings.supervisor());
        timeline = new Timeline(driver, waiter);
        lanes = new Lanes(driver, timeline);
        reuse = new Reuse(this, lanes);
        exposed = new Exposed();
        pool = new Pool(device, driver, timeline, reuse, reclaimer);
        staging = new Staging(this);
        faults = new Faults(this);
        kernels = new KernelTable(this);
        printReader = new PrintReader(this);
        vendorCalls = new VendorCalls(this);
        defaultStream = new Stream(this, timeline.open(), false);
    }

    /** In bytes: what live buffers hold, and what the pool has taken from the driver. */
    public record MemoryUse(long used, long reserved) {}

    public Device device() {
        return device;
    }

    public Target target() {
        return target;
    }

    public boolean isPrimary() {
        return primary;
    }

    public boolean isClosed() {
        return closed;
    }

    public void requireOpen() {
        if (closed) {
            throw Errors.closed("the context");
        }
    }

    /** Refuses at once a buffer that the device could never hold. */
    public void requireRoomFor(long bytes) {
        pool.requireRoomFor(bytes);
    }

    public Stream defaultStream() {
        return defaultStream;
    }

    /** Starts OpenGL when first called. Without it this is a {@code device} error that says why. */
    public Graphics graphics() {
        enter();
        try {
            return glSide.graphics();
        } finally {
            exit();
        }
    }

    public KnownObjects knownObjects() {
        return known;
    }

    public Stream newStream() {
        enter();
        try {
            reclaimer.drain();
            return new Stream(this, timeline.open(), true);
        } finally {
            exit();
        }
    }

    /** Equal programs give the same kernel. It is compiled when it is first launched. */
    public LoadedKernel load(Program program) {
        enter();
        try {
            return kernels.find(program);
        } finally {
            exit();
        }
    }

    /** Something that is worth making once for this context, such as a library kernel. It may be forgotten. */
    public <T> T shared(Object key, Class<T> type, Supplier<T> make) {
        Object known = shared.get(key);
        if (known == null) {
            known = make.get();
            if (shared.size() >= MAX_SHARED_OBJECTS) {
                shared.clear();
            }
            shared.put(key, known);
        }
        return type.cast(known);
    }

    public Stats stats() {
        enter();
        try {
            return stats.copy();
        } finally {
            exit();
        }
    }

    public MemoryUse memory() {
        enter();
        try {
            reclaimer.drain();
            reclaimer.pollExchange();
            return new MemoryUse(pool.used(), pool.reserved());
        } finally {
            exit();
        }
    }

    /** Waits for every stream, then raises the first fault among the launches so far. */
    public void sync() {
        refuseInGraph("wait for the device");
        enter();
        try {
            known.handBack(defaultStream, false);
            for (Queue queue : timeline.busy()) {
                if (!queue.isIdle()) {
                    await(timeline.mark(queue, false));
                }
            }
            glSide.finish();
            if (reclaimer.exchange != null) {
                reclaimer.exchange.poll();
            }
            faults.raiseAny();
        } finally {
            exit();
        }
    }

    /** A timed event behind the work of each queue that {@link #settle} would wait for. */
    List<Event> markUnfinished() {
        List<Event> events = new ArrayList<>();
        if (enterIfOpen()) {
            try {
                for (Queue queue :
                        timeline.isAbandoned() || glSide.isOutOfReach() ? List.<Queue>of() : timeline.busy()) {
                    events.add(new Event(this, timeline.mark(queue, true), 0));
                }
            } finally {
                exit();
            }
        }
        return events;
    }

    void settle() {
        if (enterIfOpen()) {
            boolean abandoned = timeline.isAbandoned();
            exit();
            if (!abandoned && !glSide.isOutOfReach() && watchers.recorder() == null) {
                unlessClosed(this::sync);
            }
        }
    }

    /**
     * For a step that is taken in every open context, which another thread may close at any time. Closing finishes the
     * work and keeps its fault, so nothing is lost.
     */
    void unlessClosed(Runnable step) {
        try {
            step.run();
        } catch (GlebaError error) {
            if (!closed || error.kind() != ErrorKind.CLOSED) {
                throw error;
            }
        }
    }

    /** Makes {@link #settle} leave the work so far alone. Its faults are dropped where that takes no wait. */
    void abandon() {
        if (enterIfOpen()) {
            try {
                if (driver.isHostMemory()) {
                    faults.takeAny();
                }
                timeline.abandon();
            } finally {
                exit();
            }
        }
    }

    /** Asks the driver whether the context has newly failed, and if so adds up the launches that may be to blame. */
    boolean provesSpoilt(Map<String, Long> launches) {
        if (!enterIfOpen()) {
            return false;
        }
        try {
            timeline.tick(defaultStream.queue);
            timeline.finish();
            return false;
        } catch (DeviceLost _) {
            suspects.countInto(launches);
            return true;
        } finally {
            exit();
        }
    }

    /** From now on every use is this error, and closing a value does nothing. */
    void shutOff(GlebaError reason) {
        spoilt = reason;
    }

    /** Gives the driver back all memory that no reachable buffer holds. */
    public void trim() {
        enter();
        try {
            glSide.trim();
            reclaimer.collect();
            sharing.trim();
            pool.trim();
        } finally {
            exit();
        }
    }

    /** Gives the driver back the memory of closed buffers, without a garbage collection. */
    public void trimClosed() {
        enter();
        try {
            pool.trim();
        } finally {
            exit();
        }
    }

    /** Closes all that the context owns. The primary context stays open. */
    @Override
    public void close() {
        if (primary) {
            return;
        }
        if (enterIfOpen()) {
            try {
                // This wait can be interrupted, and leaves the context whole; those of its destruction cannot.
                timeline.finish();
            } catch (GlebaError _) {
                // Destroying meets it again, and keeps it for the end of the script.
            } finally {
                exit();
            }
        }
        destroy();
    }

    void destroy() {
        GlebaError unraised;
        lock.lock();
        try {
            if (closed) {
                return;
            }
            waiter.stopSupervision();
            if (spoilt == null) {
                known.beforeClosing();
            }
            closed = true;
            while (waiters > 0) {
                noWaiters.awaitUninterruptibly();
            }
            unraised = spoilt == null && !glSide.isOutOfReach() ? releaseEverything() : null;
            glSide.close();
        } finally {
            lock.unlock();
        }
        device.forget(this, unraised);
    }

    private @Nullable GlebaError releaseEverything() {
        try {
            GlebaError fault = faults.takeAny();
            timeline.finish();
            reclaimer.releaseAll();
            kernels.unloadAll();
            vendorCalls.close();
            faults.close();
            printReader.close();
            staging.close();
            sharing.trim();
            pool.trim();
            timeline.close();
            // Another library may go on using what it has, and a device's memory would go with the context.
            if (reclaimer.exchange == null || reclaimer.exchange.lent.isEmpty() || driver.isHostMemory()) {
                driver.close();
            }
            shared.clear();
            return fault;
        } catch (GlebaError brokenDevice) {
            // After a device's fatal error every call fails, and its memory goes with the process.
            return brokenDevice;
        }
    }

    void enter() {
        lock.lock();
        if (closed) {
            lock.unlock();
            throw Errors.closed("the context");
        }
        GlebaError reason = spoilt != null ? spoilt : glSide.outOfReach();
        if (reason != null) {
            lock.unlock();
            throw reason;
        }
    }

    /** For closing a value, which is allowed after its context has closed: then it gives false, and holds no lock. */
    boolean enterIfOpen() {
        lock.lock();
        if (closed || spoilt != null) {
            lock.unlock();
            return false;
        }
        return true;
    }

    void exit() {
        lock.unlock();
    }

    /** Waits for the marker, and releases one hold on it. Other threads may close anything meanwhile. */
    void await(Marker marker) {
        try {
            unlocked(() -> waiter.await(marker.event()));
            marker.happened();
        } finally {
            marker.release();
        }
        requireOpen();
    }

    /** Where this thread's work here is being recorded, if it is. The caller holds the lock. */
    @Nullable
    Tape tape() {
        return watchers.recorder() instanceof Recording recording ? recording.tapeFor(this) : null;
    }

    /** Refuses, while the thread records a graph, what a replay could not do. It reads like "read a buffer". */
    void refuseInGraph(String action) {
        if (watchers.recorder() != null) {
            throw Recording.refusal(action);
        }
    }

    /** Starts to describe a piece of work. The caller holds the lock until it has submitted that. */
    Operation operation(Operation.Kind kind, String name) {
        return operation.begin(kind, name);
    }

    /** Ends an operation that only queued work, and now and then waits for the device to catch up. */
    void throttle(Queue queue) {
        Marker earlier = timeline.checkpoint(queue);
        if (earlier != null) {
            await(earlier);
        }
    }

    /** Runs slow work without the lock, during which the context's resources are not destroyed. */
    void unlocked(Runnable work) {
        waiters++;
        lock.unlock();
        try {
            work.run();
        } finally {
            lock.lock();
            if (--waiters == 0) {
                noWaiters.signalAll();
            }
        }
    }
}
