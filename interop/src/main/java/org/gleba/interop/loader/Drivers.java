package org.gleba.interop.loader;

import java.util.StringJoiner;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.backend.Backend.Finding;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.error.GlebaError;

/** The process's native libraries. None is loaded until it is used. */
public final class Drivers {
    private static final Host HOST = Host.current();

    public static final NativeLibrary CUDA = new NativeLibrary(Search.CUDA, HOST);
    public static final NativeLibrary NVRTC = new NativeLibrary(Search.NVRTC, HOST);
    public static final NativeLibrary CUBLAS = new NativeLibrary(Search.CUBLAS, HOST);
    public static final NativeLibrary CUFFT = new NativeLibrary(Search.CUFFT, HOST);
    public static final NativeLibrary NVTX = new NativeLibrary(Search.NVTX, HOST);
    public static final NativeLibrary OPENCL = new NativeLibrary(Search.OPENCL, HOST);
    public static final NativeLibrary EGL = new NativeLibrary(Search.EGL, HOST);
    public static final NativeLibrary GL = new NativeLibrary(Search.GL, HOST);
    public static final NativeLibrary GLX = new NativeLibrary(Search.GLX, HOST);
    public static final NativeLibrary GLFW = new NativeLibrary(Search.GLFW, HOST);

    private Drivers() {}

    /** The names of a back end's devices, or why it has none. */
    public static Finding devicesOf(Backend backend, String subject) {
        try {
            StringJoiner names = new StringJoiner(", ");
            for (DriverDevice device : backend.devices()) {
                names.add(device.info().name());
            }
            return new Finding(subject, true, names.toString());
        } catch (GlebaError error) {
            return new Finding(subject, false, error.getMessage() + (error.hint() == null ? "" : "; " + error.hint()));
        }
    }
}
