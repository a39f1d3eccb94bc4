package org.gleba.interop.foreign;

import java.util.Locale;

/** What a module is made from. */
public enum ModuleFormat {
    CUDA,
    OPENCL,
    GLSL,
    PTX,
    CUBIN,
    FATBIN;

    public boolean isText() {
        return this != CUBIN && this != FATBIN;
    }

    /** The kind of device that runs it. */
    public String deviceKind() {
        return switch (this) {
            case OPENCL -> "opencl";
            case GLSL -> "gl";
            default -> "cuda";
        };
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
