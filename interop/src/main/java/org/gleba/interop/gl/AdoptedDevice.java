package org.gleba.interop.gl;

import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.gl.base.GlDriver;
import org.gleba.interop.gl.base.GlSession;

/** The device of an application's context. It opens no context of its own, but takes the thread's current one. */
public final class AdoptedDevice implements DriverDevice {
    private final DeviceInfo info;
    private final Map<String, Object> details;

    private AdoptedDevice(GlSession session) {
        info = GlDescription.info(session);
        details = GlDescription.details(session);
    }

    /** A {@code device} error if no context of OpenGL 4.5 is current on this thread. */
    public static AdoptedDevice ofCurrentContext() {
        GlSession session = GlSession.adopt();
        return session.call("describe the device", () -> new AdoptedDevice(session));
    }

    @Override
    public DeviceInfo info() {
        return info;
    }

    @Override
    public Map<String, Object> details() {
        return details;
    }

    @Override
    public GlDriver open(boolean primary) {
        return new GlContext(GlSession.adopt(), info, new AtomicLong());
    }
}
