package org.gleba.interop.gpu;

import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlDriver;
import org.gleba.interop.gl.base.GlSession;
import org.jspecify.annotations.Nullable;

/** The OpenGL contexts that a device context is, was made beside, or has started. Its lock guards this. */
final class GlSide {
    private final DeviceContext context;
    private final DriverContext driver;

    /** The OpenGL context that this one was made beside, if any. */
    private final @Nullable GlPartner partner;

    /** Where the driver itself is an application's OpenGL context. */
    private final @Nullable GlSession adopted;

    private @Nullable Graphics graphics;

    GlSide(DeviceContext context, DriverContext driver, @Nullable GlPartner partner) {
        this.context = context;
        this.driver = driver;
        this.partner = partner;
        adopted = driver instanceof GlDriver gl && gl.session().isAdopted() ? gl.session() : null;
    }

    /** Starts OpenGL when first called. */
    Graphics graphics() {
        if (graphics != null) {
            return graphics;
        }
        Device gl = context.device().graphicsDevice();
        GlPartner own = gl == context.device() ? new GlPartner(gl, (GlDriver) driver) : partner;
        return start(own != null ? own : GlPartner.open(gl));
    }

    Graphics start(GlPartner given) {
        graphics = new Graphics(context, given);
        return graphics;
    }

    boolean isStarted() {
        return graphics != null;
    }

    boolean drawsInApplication() {
        Graphics known = graphics;
        return known != null && known.session().isAdopted();
    }

    /** The error for any use, if the driver is an application's OpenGL context that is not current on this thread. */
    @Nullable
    GlebaError outOfReach() {
        return adopted == null || adopted.isUsableHere() ? null : adopted.outOfReach();
    }

    boolean isOutOfReach() {
        return outOfReach() != null;
    }

    void finish() {
        if (graphics != null) {
            graphics.finish();
        }
    }

    void trim() {
        if (graphics != null) {
            graphics.scratches.trim();
        }
    }

    /** Closes the OpenGL contexts, but for the one that is the driver. */
    void close() {
        if (graphics != null && graphics.gl != driver) {
            graphics.gl.close();
        }
        if (partner != null && (graphics == null || graphics.gl != partner.driver())) {
            partner.driver().close();
        }
    }
}
