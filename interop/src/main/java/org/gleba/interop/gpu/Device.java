package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** A GPU, or the CPU, with the contexts that are open on it. */
public final class Device {
    private final Devices all;
    private final String kind;
    private final String id;
    private final DriverDevice driver;
    private final Devices.Settings settings;
    private final Set<DeviceContext> contexts = new LinkedHashSet<>();
    private @Nullable Map<String, Object> details;
    private volatile @Nullable DeviceContext primary;
    private @Nullable GlebaError faultOfClosedContext;

    Device(Devices all, String kind, int number, DriverDevice driver, Devices.Settings settings) {
        this.all = all;
        this.kind = kind;
        this.id = kind + ":" + number;
        this.driver = driver;
        this.settings = settings;
    }

    Watchers watchers() {
        return all.watchers();
    }

    public String kind() {
        return kind;
    }

    public String id() {
        return id;
    }

    Builds builds() {
        return all.builds();
    }

    public DeviceInfo info() {
        return driver.info();
    }

    /** All else that the driver tells, as it was when first asked. */
    public synchronized Map<String, Object> details() {
        if (details == null) {
            details = Collections.unmodifiableMap(driver.details());
        }
        return details;
    }

    /** Whether this device can reach the other's memory directly. */
    public boolean canAccess(Device other) {
        return this == other || driver.canAccess(other.driver);
    }

    public boolean sharesBetweenProcesses() {
        return driver.sharesBetweenProcesses();
    }

    /** The context that is shared with other libraries in the process. */
    public DeviceContext primaryContext() {
        DeviceContext known = primary;
        return known != null ? known : openPrimary(partnerDevice());
    }

    private synchronized DeviceContext openPrimary(@Nullable Device gl) {
        DeviceContext known = primary;
        if (known == null) {
            known = open(true, gl);
            primary = known;
        }
        return known;
    }

    public DeviceContext newContext() {
        return open(false, partnerDevice());
    }

    /** Where sharing takes a context that is made beside OpenGL's. A script that has not started OpenGL pays nothing. */
    private @Nullable Device partnerDevice() {
        return driver.opensBesideOpenGl() && all.hasStarted("gl") ? graphicsDevice() : null;
    }

    /** The OpenGL device on the same GPU, or else the first. With none it is a {@code device} error that says why. */
    public Device graphicsDevice() {
        return kind.equals("gl") ? this : all.nearest("gl", this);
    }

    /** A new context that its caller owns and closes. */
    DriverContext openDriver() {
        return driver.open(false);
    }

    /** A context that owns the partner. That of an OpenGL device is the partner's own. */
    synchronized DeviceContext newContextWith(GlPartner partner) {
        DeviceContext context = partner.device() == this
                ? new DeviceContext(this, false, partner.driver(), null, settings)
                : openBeside(false, partner);
        contexts.add(context);
        context.glSide.start(partner);
        return context;
    }

    private DeviceContext open(boolean isPrimary, @Nullable Device gl) {
        return openBeside(isPrimary, gl == null ? null : GlPartner.open(gl));
    }

    private synchronized DeviceContext openBeside(boolean isPrimary, @Nullable GlPartner partner) {
        DriverContext beside = partner == null ? null : partner.openBeside(driver);
        DeviceContext context =
                new DeviceContext(this, isPrimary, beside != null ? beside : driver.open(isPrimary), partner, settings);
        contexts.add(context);
        return context;
    }

    /** A fault that the context never raised is kept for the end of the script. */
    synchronized void forget(DeviceContext context, @Nullable GlebaError fault) {
        contexts.remove(context);
        if (faultOfClosedContext == null) {
            faultOfClosedContext = fault;
        }
    }

    List<GlebaError> settle() {
        List<GlebaError> errors = new ArrayList<>();
        for (DeviceContext context : openContexts()) {
            try {
                context.settle();
            } catch (GlebaError error) {
                errors.add(error);
            }
        }
        synchronized (this) {
            if (faultOfClosedContext != null) {
                errors.addFirst(faultOfClosedContext);
                faultOfClosedContext = null;
            }
        }
        return errors;
    }

    void abandon() {
        for (DeviceContext context : openContexts()) {
            context.abandon();
        }
    }

    void closeContexts() {
        for (DeviceContext context : openContexts()) {
            context.destroy();
        }
    }

    synchronized List<DeviceContext> openContexts() {
        return List.copyOf(contexts);
    }
}
