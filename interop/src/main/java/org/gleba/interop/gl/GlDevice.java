package org.gleba.interop.gl;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.backend.Identities;
import org.gleba.interop.gl.base.EglDevice;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.window.DesktopContext;
import org.jspecify.annotations.Nullable;

/** One OpenGL device. */
final class GlDevice implements DriverDevice {
    /** Null for the display's device, where EGL lists none. */
    private final @Nullable EglDevice egl;

    private final DeviceInfo info;
    private final Map<String, Object> details;
    private final AtomicLong allocated = new AtomicLong();

    private GlDevice(@Nullable EglDevice egl, GlSession session) {
        this.egl = egl;
        info = GlDescription.info(session);
        details = GlDescription.details(session);
    }

    /** A {@code device} error if it has no OpenGL 4.5. */
    static GlDevice of(@Nullable EglDevice egl) {
        GlSession session = egl == null ? DesktopContext.open() : egl.open();
        try {
            return session.call("describe the device", () -> new GlDevice(egl, session));
        } finally {
            session.close();
        }
    }

    @Override
    public DeviceInfo info() {
        return info;
    }

    @Override
    public Map<String, Object> details() {
        Map<String, Object> all = new LinkedHashMap<>();
        String address = info.gpu() ? pciAddress() : null;
        if (address != null) {
            all.put(Identities.PCI_ADDRESS, address);
        }
        long cudaDevice = egl == null ? -1 : egl.cudaDevice();
        if (cudaDevice >= 0) {
            all.put("cuda_device", cudaDevice);
        }
        all.putAll(details);
        return all;
    }

    /** Linux links each card's entry to a folder that is named for its address. */
    private @Nullable String pciAddress() {
        String file = egl == null ? null : egl.drmFile();
        if (file == null) {
            return null;
        }
        try {
            Path card = Path.of("/sys/class/drm", new File(file).getName(), "device");
            return Identities.pciAddress(String.valueOf(card.toRealPath().getFileName()));
        } catch (IOException _) {
            return null;
        }
    }

    /** OpenGL has no context that a process shares, so the primary one is like any other. */
    @Override
    public DriverContext open(boolean primary) {
        return new GlContext(openSession(), info, allocated);
    }

    /** If this device drives the display, its context is one that windows can share, whenever they are opened. */
    private GlSession openSession() {
        if (egl == null) {
            return DesktopContext.open();
        }
        GlSession desktop = DesktopContext.tryToOpen();
        if (desktop != null) {
            if (desktop.call(() -> isBehind(desktop))) {
                return desktop;
            }
            desktop.close();
        }
        return egl.open();
    }

    private boolean isBehind(GlSession session) {
        Object id = GlDescription.details(session).get(Identities.UNIQUE_ID);
        return GlDescription.info(session).name().equals(info.name())
                && Objects.equals(id, details.get(Identities.UNIQUE_ID));
    }
}
