package org.gleba.interop.gpu;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.backend.Identities;
import org.gleba.interop.backend.Supervisor;
import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.AdoptedDevice;
import org.gleba.interop.gl.GlBackend;
import org.jspecify.annotations.Nullable;

/** The devices that one script can reach, and the root of all that it owns on them. No driver loads until needed. */
public final class Devices implements AutoCloseable {
    private static final Duration CLOSING_PATIENCE = Duration.ofMillis(500);

    private final List<Backend> backends;
    private final Settings settings;
    private final Watchers watchers = new Watchers();
    private final Builds builds = new Builds();
    private final Map<String, List<Device>> found = new HashMap<>();
    private final Map<String, GlebaError> missing = new HashMap<>();

    /**
     * How the devices behave.
     *
     * @param cacheFolder null where nothing may be written to disk
     * @param check whether buffers get guard zones, which are inspected after each launch of a module's kernel
     * @param onlooker whether this thread works for a tool just now, which is told of a fault but leaves it pending
     */
    public record Settings(
            @Nullable Path cacheFolder,
            KernelOutput output,
            boolean check,
            BooleanSupplier onlooker,
            Supervisor supervisor) {
        public Settings(@Nullable Path cacheFolder, KernelOutput output, boolean check) {
            this(cacheFolder, output, check, () -> false, Supervisor.NONE);
        }
    }

    /** The back ends come in order of preference. */
    public Devices(List<Backend> backends, Settings settings) {
        this.backends = List.copyOf(backends);
        this.settings = settings;
    }

    public Watchers watchers() {
        return watchers;
    }

    public synchronized List<Device> all() {
        List<Device> all = new ArrayList<>();
        for (Backend backend : backends) {
            all.addAll(devicesOf(backend));
        }
        return all;
    }

    /** The first GPU, or else the last back end's first device. */
    public synchronized Device preferred() {
        for (Backend backend : backends) {
            for (Device device : backend.offersDefault() ? devicesOf(backend) : List.<Device>of()) {
                if (device.info().gpu()) {
                    return device;
                }
            }
        }
        return find(backends.getLast().kind());
    }

    /** {@code id} is like {@code cuda:1}; a kind alone means its first device. */
    public synchronized Device find(String id) {
        int colon = id.indexOf(':');
        String kind = colon < 0 ? id : id.substring(0, colon);
        for (Backend backend : backends) {
            if (backend.kind().equals(kind)) {
                return pick(backend, colon < 0 ? kind + ":0" : id);
            }
        }
        throw unknown(id);
    }

    private GlebaError unknown(String id) {
        return new GlebaError(ErrorKind.DEVICE, "there is no device '" + id + "'", "the devices are " + ids(all()));
    }

    /** The most preferred device at a PCI address, among those of one kind if that is not null. */
    public synchronized Device findOnBus(String address, @Nullable String kind) {
        String wanted = Identities.pciAddress(address);
        if (wanted == null) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "'" + address + "' is not a PCI address",
                    "write domain:bus:device.function in hexadecimal, as in \"0000:3b:00.0\"");
        }
        List<String> others = new ArrayList<>();
        for (Backend backend : backends) {
            for (Device device : kind == null || kind.equals(backend.kind()) ? devicesOf(backend) : List.<Device>of()) {
                Object its = device.details().get(Identities.PCI_ADDRESS);
                if (wanted.equals(its)) {
                    return device;
                } else if (its != null) {
                    others.add(device.id() + " is at " + its);
                }
            }
        }
        throw new GlebaError(
                ErrorKind.DEVICE,
                "there is no " + (kind == null ? "" : kind + " ") + "device at the PCI address " + wanted,
                others.isEmpty() ? null : String.join(", ", others));
    }

    /** Whether that kind's driver has been loaded, and has a device. */
    synchronized boolean hasStarted(String kind) {
        return !found.getOrDefault(kind, List.of()).isEmpty();
    }

    /** The device of that kind that is the same hardware as {@code other}, or else the kind's first. */
    synchronized Device nearest(String kind, Device other) {
        Device first = find(kind);
        List<Device> candidates = found.getOrDefault(kind, List.of());
        if (candidates.size() > 1 && other.info().gpu()) {
            for (String key : List.of(Identities.UNIQUE_ID, Identities.PCI_ADDRESS)) {
                Object identity = other.details().get(key);
                for (Device candidate : candidates) {
                    if (identity != null && identity.equals(candidate.details().get(key))) {
                        return candidate;
                    }
                }
            }
        }
        return first;
    }

    /** A new context of {@code home} that draws in the OpenGL context which is current on this thread. */
    public DeviceContext adoptOpenGl(Device home) {
        if (backends.stream().noneMatch(backend -> backend.kind().equals("gl"))) {
            throw unknown("gl");
        }
        AdoptedDevice adopted = AdoptedDevice.ofCurrentContext();
        GlPartner partner = new GlPartner(listed(adopted), adopted.open(false));
        return (home.kind().equals("gl") ? partner.device() : home).newContextWith(partner);
    }

    /** EGL need not know the application's device, which then joins the list. */
    private synchronized Device listed(AdoptedDevice adopted) {
        List<Device> devices = devicesOf(new GlBackend());
        Object identity = adopted.details().get(Identities.UNIQUE_ID);
        for (Device device : devices) {
            if (device.info().name().equals(adopted.info().name())
                    && Objects.equals(identity, device.details().get(Identities.UNIQUE_ID))) {
                return device;
            }
        }
        missing.remove("gl");
        devices.add(new Device(this, "gl", devices.size(), adopted, settings));
        return devices.getLast();
    }

    private Device pick(Backend backend, String id) {
        List<Device> devices = devicesOf(backend);
        GlebaError reason = missing.get(backend.kind());
        if (reason != null) {
            throw new GlebaError(ErrorKind.DEVICE, reason.getMessage(), reason.hint());
        }
        for (Device device : devices) {
            if (device.id().equals(id)) {
                return device;
            }
        }
        throw new GlebaError(
                ErrorKind.DEVICE,
                "there is no device '" + id + "'",
                "the " + backend.kind() + " devices are " + ids(devices));
    }

    private List<Device> devicesOf(Backend backend) {
        List<Device> devices = found.get(backend.kind());
        if (devices == null) {
            devices = new ArrayList<>();
            try {
                for (DriverDevice driver : backend.devices()) {
                    devices.add(new Device(this, backend.kind(), devices.size(), driver, settings));
                }
            } catch (GlebaError unavailable) {
                missing.put(backend.kind(), unavailable);
            }
            found.put(backend.kind(), devices);
        }
        return devices;
    }

    private static String ids(List<Device> devices) {
        return String.join(", ", devices.stream().map(Device::id).toList());
    }

    /** Waits for all work everywhere, then raises the first fault that nothing has raised yet and forgets the rest. */
    public void settle() {
        GlebaError first = null;
        for (Device device : opened()) {
            List<GlebaError> errors = device.settle();
            if (first == null && !errors.isEmpty()) {
                first = errors.getFirst();
            }
        }
        if (first != null) {
            throw first;
        }
    }

    /** The error to show for a driver's, which names the launches that may have caused it. */
    public GlebaError explain(DeviceLost failure) {
        return Inquest.hold(failure, opened());
    }

    /** Leaves the work so far to run on: {@link #settle} waits for a context only once it has been given more. */
    public void abandon() {
        for (Device device : opened()) {
            device.abandon();
        }
    }

    /** Waits for all work, whatever the supervisor says, and frees everything. */
    @Override
    public void close() {
        List<Device> devices = opened();
        // Closing one context can wait for another that has the same memory.
        for (Device device : devices) {
            for (DeviceContext context : device.openContexts()) {
                context.waiter.stopSupervision();
            }
        }
        for (Device device : devices) {
            device.closeContexts();
        }
    }

    /** As {@link #close}, but a kernel that runs on for long is left to a thread that frees everything after it. */
    public void closeWithoutLongWait() {
        boolean mayWait = false;
        for (Device device : opened()) {
            for (DeviceContext context : device.openContexts()) {
                if (context.glSide.drawsInApplication()) {
                    // No other thread could delete its objects.
                    context.destroy();
                } else {
                    mayWait |= !context.driver.isHostMemory();
                }
            }
        }
        if (!mayWait) {
            close();
            return;
        }
        Thread closer = Thread.ofPlatform().daemon().name("gleba-closer").start(this::close);
        boolean interrupted = Thread.interrupted();
        try {
            closer.join(CLOSING_PATIENCE);
        } catch (InterruptedException _) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    public Builds builds() {
        return builds;
    }

    List<DeviceContext> openContexts() {
        List<DeviceContext> contexts = new ArrayList<>();
        for (Device device : opened()) {
            contexts.addAll(device.openContexts());
        }
        return contexts;
    }

    private synchronized List<Device> opened() {
        List<Device> devices = new ArrayList<>();
        for (Backend backend : backends) {
            devices.addAll(found.getOrDefault(backend.kind(), List.of()));
        }
        return devices;
    }
}
