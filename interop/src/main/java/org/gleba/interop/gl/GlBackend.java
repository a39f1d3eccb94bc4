package org.gleba.interop.gl;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.EglDevice;
import org.gleba.interop.gl.window.Desktop;
import org.gleba.interop.loader.CompilerChatter;
import org.gleba.interop.loader.Drivers;
import org.jspecify.annotations.Nullable;

/** The devices on which EGL gives OpenGL 4.5 without a display, GPUs first; with none, the display's own. */
public final class GlBackend implements Backend {
    /** Asking a device what it is takes a context, so that is done once for the process. */
    private static @Nullable List<DriverDevice> devices;

    private static @Nullable String refusal;

    @Override
    public String kind() {
        return "gl";
    }

    @Override
    public boolean offersDefault() {
        return false;
    }

    @Override
    public List<DriverDevice> devices() {
        return start();
    }

    @Override
    public List<Finding> diagnose() {
        Finding library = Drivers.EGL.finding();
        return library.found() ? List.of(library, Drivers.devicesOf(this, "OpenGL devices")) : List.of(library);
    }

    private static synchronized List<DriverDevice> start() {
        if (devices == null) {
            devices = CompilerChatter.without(GlBackend::enumerate);
        }
        if (devices.isEmpty()) {
            throw new GlebaError(
                    ErrorKind.DEVICE,
                    "there is no OpenGL device" + (refusal == null ? "" : ": " + refusal),
                    "install your GPU's EGL driver, or Mesa (libegl-mesa0 and libgl1-mesa-dri) to run on the processor");
        }
        return devices;
    }

    private static List<DriverDevice> enumerate() {
        boolean hasDisplay = Desktop.isNamed() && Drivers.GLFW.finding().found();
        List<DriverDevice> found = hasDisplay && !Drivers.EGL.finding().found() ? List.of() : headless();
        if (found.isEmpty() && hasDisplay) {
            try {
                return List.of(GlDevice.of(null));
            } catch (GlebaError unusable) {
                refusal = unusable.getMessage();
            }
        }
        return found;
    }

    private static List<DriverDevice> headless() {
        List<DriverDevice> found = describe(EglDevice.listed());
        return found.isEmpty() ? describe(EglDevice.surfaceless()) : found;
    }

    /** Mesa also lists other drivers' cards, and may then give its software renderer for each. */
    private static List<DriverDevice> describe(List<EglDevice> candidates) {
        Map<Object, GlDevice> gpus = new LinkedHashMap<>();
        Map<String, GlDevice> others = new LinkedHashMap<>();
        for (EglDevice candidate : candidates) {
            try {
                GlDevice device = GlDevice.of(candidate);
                if (device.info().gpu()) {
                    String file = candidate.drmFile();
                    gpus.putIfAbsent(file == null ? candidate : file, device);
                } else {
                    others.put(device.info().name(), device);
                }
            } catch (GlebaError unusable) {
                refusal = unusable.getMessage();
            }
        }
        List<DriverDevice> found = new ArrayList<>(gpus.values());
        found.addAll(others.values());
        return List.copyOf(found);
    }
}
