package org.gleba.language.device;

import java.nio.file.Path;
import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Backends;
import org.gleba.interop.gpu.Device;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Devices;
import org.gleba.interop.gpu.Stream;
import org.gleba.language.arrays.FusionSite;
import org.gleba.language.runtime.DeviceState;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.runtime.Onlookers;
import org.jspecify.annotations.Nullable;

/** What one polyglot context holds on devices, and where each of its threads puts new values. */
public final class Session implements DeviceState {
    private final GlebaContext owner;
    private final Devices devices;
    /** The innermost {@code with}: a stream, which also stands for its context. */
    @SuppressWarnings("ThreadLocalUsage") // Each polyglot context has its own.
    private final ThreadLocal<@Nullable Stream> entered = new ThreadLocal<>();

    private final FusionSite sharedSite = new FusionSite(null, false);

    private volatile @Nullable Device defaultDevice;

    private Session(GlebaContext owner) {
        this.owner = owner;
        Path cache = owner.env().isFileIOAllowed() ? Backends.kernelCache() : null;
        devices = new Devices(
                allowsNativeAccess() ? Backends.all() : Backends.builtIn(),
                new Devices.Settings(cache, new KernelPrinter(owner), checksLaunches(), Onlookers::haveThisThread));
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

    Devices devices() {
        return devices;
    }

    boolean checksLaunches() {
        return owner.deviceOptions().check();
    }

    boolean allowsNativeAccess() {
        return owner.env().isNativeAccessAllowed();
    }

    /** Asking for the default device does not open a context on it. */
    Device device() {
        Stream stream = entered.get();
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

    /** Where new values are made. */
    public DeviceContext context() {
        Stream stream = entered.get();
        return stream != null ? stream.context() : device().primaryContext();
    }

    /** Where work in that context is queued, unless it says otherwise. */
    public Stream streamFor(DeviceContext context) {
        Stream stream = entered.get();
        return stream != null && stream.context() == context ? stream : context.defaultStream();
    }

    /** Makes a stream and its context current, and gives what undoes that. */
    public Runnable enter(Stream stream) {
        stream.context().requireOpen();
        stream.requireOpen();
        Stream outer = entered.get();
        entered.set(stream);
        return () -> entered.set(outer);
    }

    @Override
    public void settle(boolean failed) {
        try {
            devices.settle();
        } catch (GlebaError fault) {
            if (!failed) {
                throw fault;
            }
        }
    }

    @Override
    public GlebaError explain(DeviceLost failure) {
        return devices.explain(failure);
    }

    @Override
    public void dispose() {
        devices.close();
    }
}
