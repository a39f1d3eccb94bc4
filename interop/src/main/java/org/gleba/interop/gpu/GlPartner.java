package org.gleba.interop.gpu;

import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.backend.OpenGlContext;
import org.gleba.interop.gl.base.GlDriver;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.base.NativeContext;
import org.gleba.interop.gl.bindings.Gl;
import org.jspecify.annotations.Nullable;

/** An open context of an OpenGL device, which is to draw for a context of another kind. */
record GlPartner(Device device, GlDriver driver) {
    static GlPartner open(Device device) {
        return new GlPartner(device, (GlDriver) device.openDriver());
    }

    /** A context of {@code other} that can share this one's objects, or null if its driver refuses. */
    @Nullable
    DriverContext openBeside(DriverDevice other) {
        GlSession session = driver.session();
        NativeContext known = session.nativeContext();
        OpenGlContext gl = new OpenGlContext(
                OpenGlContext.Api.valueOf(known.api().name()), known.display(), known.handle(), Gl::glFinish);
        return session.<@Nullable DriverContext>call(() -> other.openBeside(gl));
    }
}
