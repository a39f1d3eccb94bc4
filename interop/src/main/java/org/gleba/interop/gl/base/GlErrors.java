package org.gleba.interop.gl.base;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.bindings.Gl;
import org.jspecify.annotations.Nullable;

/** The error flags of the current context. */
final class GlErrors {
    /** There is one flag for each kind of error, but a context that is lost may report that for ever. */
    private static final int MOST_FLAGS = 8;

    private static final int MESSAGE_BYTES = 4096;

    private GlErrors() {}

    /** Makes the driver keep its own words for each error. */
    static void keepMessages() {
        Gl.glDebugMessageControl(Gl.GL_DONT_CARE, Gl.GL_DONT_CARE, Gl.GL_DONT_CARE, 0, 0, (byte) 0);
        Gl.glDebugMessageControl(Gl.GL_DONT_CARE, Gl.GL_DEBUG_TYPE_ERROR, Gl.GL_DONT_CARE, 0, 0, (byte) 1);
        Gl.glEnable(Gl.GL_DEBUG_OUTPUT);
    }

    /** Gives the first flag that is set, and clears all. */
    static int take() {
        int first = Gl.glGetError();
        int flag = first;
        for (int i = 0; i < MOST_FLAGS && flag != Gl.GL_NO_ERROR; i++) {
            flag = Gl.glGetError();
        }
        return first;
    }

    /** The latest message, after which there are none. */
    static @Nullable String takeMessage() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(MESSAGE_BYTES);
            String latest = null;
            while (Gl.glGetDebugMessageLog(1, MESSAGE_BYTES, 0, 0, 0, 0, 0, text.address()) > 0) {
                latest = text.getString(0);
            }
            return latest;
        }
    }

    /** {@code action} follows "cannot". */
    static GlebaError describe(int code, String action, @Nullable String message) {
        String hint = message == null ? null : "the driver says: " + message;
        return switch (code) {
            case Gl.GL_OUT_OF_MEMORY ->
                new GlebaError(ErrorKind.MEMORY, "cannot " + action + ": the device is out of memory", hint);
            case Gl.GL_CONTEXT_LOST -> new DeviceLost(action, "the driver has reset the OpenGL context", hint);
            default -> new GlebaError(ErrorKind.DEVICE, "cannot " + action + ": OpenGL reports " + name(code), hint);
        };
    }

    private static String name(int code) {
        return switch (code) {
            case Gl.GL_INVALID_ENUM -> "GL_INVALID_ENUM";
            case Gl.GL_INVALID_VALUE -> "GL_INVALID_VALUE";
            case Gl.GL_INVALID_OPERATION -> "GL_INVALID_OPERATION";
            case Gl.GL_INVALID_FRAMEBUFFER_OPERATION -> "GL_INVALID_FRAMEBUFFER_OPERATION";
            default -> "the error 0x" + Integer.toHexString(code);
        };
    }
}
