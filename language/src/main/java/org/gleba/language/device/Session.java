package org.gleba.language.device;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleContext;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Backends;
import org.gleba.interop.gpu.Concurrency;
import org.gleba.interop.gpu.Device;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Devices;
import org.gleba.interop.gpu.Stream;
import org.gleba.language.arrays.FusionSite;
import org.gleba.language.runtime.DeviceState;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.runtime.ScriptFiles;
import org.gleba.language.values.Onlookers;
import org.jspecify.annotations.Nullable;

/** What one polyglot context holds on devices, and where each of its threads puts new values. */
public final class Session implements DeviceState {
    private final GlebaContext owner;
    private final Devices devices;
    /**
     * Each thread's innermost {@code with}: a stream, which also stands for its context. In a thread-local, that of a
     * cancelled script would keep the whole context alive as long as its thread.
     */
    private final Map<Thread, Stream> entered = new ConcurrentHashMap<>();

    /** Each thread's innermost {@code concurrent()}. */
    private final Map<Thread, Concurrency.Scope> concurrent = new ConcurrentHashMap<>();

    private final FusionSite sharedSite = new FusionSite(null, false);

    final RecordedModules recordedModules = new RecordedModules();
    private final Map<Thread, Launch.Watcher> launchWatchers = new ConcurrentHashMap<>();
    private volatile boolean everWatched;
    private volatile @Nullable Device defaultDevice;
    /** Whether an evaluation was ever stopped, whose kernels may still be running. */
    private volatile boolean abandoned;

    private Session(GlebaContext owner) {
        this.owner = owner;
        Path cache = allowsNativeAccess() ? cacheFolder() : null;
        devices = new Devices(
                allowsNativeAccess() ? Backends.all() : Backends.builtIn(),
                new Devices.Settings(
                        cache,
                        new KernelPrinter(owner),
                        checksLaunches(),
                        Onlookers::haveThisThread,
                        owner.supervisor()));
    }

    private static @Nullable Path cacheFolder() {
        Path folder = Backends.kernelCache();
        return ScriptFiles.mayWriteDirectly(folder) ? folder : null;
    }

    public static Session of(GlebaContext context) {
        return (Session) context.devices(() -> new Session(context));
    }

    public static Session current() {
        return of(GlebaContext.current());
    }

    GlebaContext owner() {
        return owner;
    }

    FusionSite sharedSite() {
        return sharedSite;
    }

    public Devices devices() {
        return devices;
    }

    boolean checksLaunches() {
        return owner.deviceOptions().check();
    }

    /** {@code what} reads like "sharing between processes". */
    void requireNativeAccess(String what) {
        if (!allowsNativeAccess()) {
            throw new GlebaError(
                    ErrorKind.PERMISSION,
                    what + " needs native access",
                    "the embedder grants it with allowNativeAccess");
        }
    }

    boolean allowsNativeAccess() {
        return owner.env().isNativeAccessAllowed();
    }

    @TruffleBoundary
    @Nullable
    Stream entered() {
        return entered.get(Thread.currentThread());
    }

    /** Whether this thread's work would go to that context's default stream, with no {@code with} to say so. */
    boolean isOnDefault(DeviceContext context) {
        return entered() == null && device() == context.device() && unnamedStream(context) == context.defaultStream();
    }

    /** Asking for the default device does not open a context on it. */
    public Device device() {
        Stream stream = entered();
        if (stream != null) {
            return stream.context().device();
        }
        Device device = defaultDevice;
        if (device == null) {
            String chosen = owner.deviceOptions().device().isEmpty()
                    ? owner.env().getEnvironment().getOrDefault("GLEBA_DEVICE", "")
                    : owner.deviceOptions().device();
            device = chosen.isEmpty() ? devices.preferred() : devices.find(chosen);
            defaultDevice = device;
        }
        return device;
    }

    /** Makes another device the default from now on. */
    public void chooseDevice(String id) {
        defaultDevice = devices.find(id);
    }

    /** Where new values are made. */
    public DeviceContext context() {
        Stream stream = entered();
        return stream != null ? stream.context() : device().primaryContext();
    }

    /** Where work in that context is queued, unless it says otherwise. */
    public Stream streamFor(DeviceContext context) {
        Stream stream = entered();
        return stream != null && stream.context() == context ? stream : unnamedStream(context);
    }

    @TruffleBoundary
    private Stream unnamedStream(DeviceContext context) {
        Concurrency.Scope scope = concurrent.get(Thread.currentThread());
        return scope == null ? context.defaultStream() : scope.over(context.defaultStream());
    }

    /** Makes a context current, and gives what undoes that. */
    Runnable enter(DeviceContext context) {
        return enter(unnamedStream(context));
    }

    /** Spreads this thread's work over streams, and gives what ends that. */
    Runnable enter(Concurrency concurrency) {
        Thread thread = Thread.currentThread();
        Stream stream = entered();
        if (stream != null) {
            stream.requireOpen();
        }
        Concurrency.Scope outer = concurrent.get(thread);
        Concurrency.Scope scope = concurrency.enter(outer);
        concurrent.put(thread, scope);
        if (stream != null) {
            entered.put(thread, scope.over(stream));
        }
        return () -> {
            entered.compute(thread, (_, _) -> stream);
            concurrent.compute(thread, (_, _) -> outer);
            scope.close();
        };
    }

    /** What stands in the way of this thread's launches. */
    public Launch.@Nullable Watcher launchWatcher() {
        return everWatched ? findLaunchWatcher() : null;
    }

    @TruffleBoundary
    private Launch.@Nullable Watcher findLaunchWatcher() {
        return launchWatchers.get(Thread.currentThread());
    }

    /** Hands this thread's launches to the watcher, and gives what undoes that. */
    public Runnable watchLaunches(Launch.Watcher watcher) {
        Thread thread = Thread.currentThread();
        everWatched = true;
        launchWatchers.put(thread, watcher);
        return () -> launchWatchers.remove(thread);
    }

    /** Makes a stream and its context current, and gives what undoes that. */
    public Runnable enter(Stream stream) {
        stream.context().requireOpen();
        stream.requireOpen();
        Thread thread = Thread.currentThread();
        Stream outer = entered.put(thread, stream);
        return outer == null ? () -> entered.remove(thread) : () -> entered.put(thread, outer);
    }

    @Override
    public void settle(boolean failed) {
        try {
            devices.settle();
        } catch (GlebaError fault) {
            if (!failed) {
                throw fault;
            }
        } catch (RuntimeException | Error stopped) {
            abandon();
            throw stopped;
        }
    }

    @Override
    public void abandon() {
        abandoned = true;
        devices.abandon();
    }

    @Override
    public GlebaError explain(DeviceLost failure) {
        return devices.explain(failure);
    }

    @Override
    public void dispose() {
        TruffleContext context = owner.env().getContext();
        if (abandoned || context.isCancelling() || context.isExiting()) {
            devices.closeWithoutLongWait();
        } else {
            devices.close();
        }
    }
}
