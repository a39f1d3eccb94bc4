package org.gleba.interop.gl;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.backend.Identities;
import org.gleba.interop.gl.base.EglDevice;
import org.gleba.interop.gl.base.GlSession;
import org.jspecify.annotations.Nullable;

/** One OpenGL device. */
final class GlDevice implements DriverDevice {
    private final EglDevice egl;
    private final DeviceInfo info;
    private final Map<String, Object> details;
    private final AtomicLong allocated = new AtomicLong();

    private GlDevice(EglDevice egl, GlSession session) {
        this.egl = egl;
        info = GlDescription.info(session);
        details = GlDescription.details(session);
    }

    /** A {@code device} error if it has no OpenGL 4.5. */
    static GlDevice of(EglDevice egl) {
        GlSession session = egl.open();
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
        long cudaDevice = egl.cudaDevice();
        if (cudaDevice >= 0) {
            all.put("cuda_device", cudaDevice);
        }
        all.putAll(details);
        return all;
    }

    /** Linux links each card's entry to a folder that is named for its address. */
    private @Nullable String pciAddress() {
        String file = egl.drmFile();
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
        return new GlContext(egl.open(), info, allocated);
    }
}
