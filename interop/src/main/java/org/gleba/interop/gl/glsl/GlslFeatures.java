package org.gleba.interop.gl.glsl;

import java.util.HashSet;
import java.util.Set;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.gl.bindings.GlKernels;
import org.gleba.interop.ir.Target;

/**
 * What generated code may depend on in a driver, beyond GLSL 4.50.
 *
 * @param software whether it is llvmpipe, which divides exactly, never fuses, and limits loops
 * @param storageBlocks the most that a compute shader may declare
 */
public record GlslFeatures(Set<Extension> extensions, boolean software, int storageBlocks) {
    /** What nearly every driver has. */
    public static final GlslFeatures PORTABLE = new GlslFeatures(Set.of(Extension.INT64), false, 16);

    private static final int WARP = 32;
    private static final int SOFTWARE_LOOP_LIMIT = 65_535;

    public enum Extension {
        INT64("GL_ARB_gpu_shader_int64"),
        /** Has 8- and 16-bit types in buffers. */
        NARROW_TYPES("GL_NV_gpu_shader5"),
        ATOMIC_INT64("GL_NV_shader_atomic_int64"),
        ATOMIC_F32("GL_NV_shader_atomic_float"),
        ATOMIC_F64("GL_NV_shader_atomic_float64"),
        SHUFFLE("GL_NV_shader_thread_shuffle"),
        ARB_BALLOT("GL_ARB_shader_ballot"),
        BALLOT("GL_NV_shader_thread_group");

        private final String fullName;

        Extension(String fullName) {
            this.fullName = fullName;
        }

        @Override
        public String toString() {
            return fullName;
        }
    }

    public static GlslFeatures of(GlSession session) {
        Set<Extension> extensions = new HashSet<>();
        for (Extension extension : Extension.values()) {
            if (session.has(extension.fullName)) {
                extensions.add(extension);
            }
        }
        return new GlslFeatures(
                extensions,
                session.string(Gl.GL_RENDERER).contains("llvmpipe"),
                session.integer(GlKernels.GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS));
    }

    boolean has(Extension extension) {
        return extensions.contains(extension);
    }

    int warpSize() {
        return has(Extension.SHUFFLE) && has(Extension.BALLOT) ? WARP : 0;
    }

    /** A software driver gets a GPU's code too, whose threads have short loops. */
    public Target target(int maxBlock, int sharedBytes) {
        int loopLimit = software ? SOFTWARE_LOOP_LIMIT : 0;
        return new Target(
                true, has(Extension.ATOMIC_INT64), warpSize(), false, maxBlock, sharedBytes, loopLimit, storageBlocks);
    }
}
