package org.gleba.interop.gl.glsl;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.backend.KernelFacts;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.GlKernels;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.emit.LaunchLayout;
import org.jspecify.annotations.Nullable;

/** A generated kernel. It becomes a program at its first launch with each shape of block. */
public final class GlKernel implements DriverKernel {
    private static final String ACTION = "launch a kernel";
    private static final int AXES = 3;

    private final GlSession session;
    private final Kernel kernel;
    private final Parameter[] parameters;
    private final Shader shader;
    private final LaunchLayout layout;
    private final int[] bindings;
    private final @Nullable JointBuffer joint;
    private final Programs programs;
    private final int maxBlock;
    private final int warpSize;
    private final int[] maxGrid = new int[AXES];
    /** Only the session's thread touches it. */
    private final MemorySegment uniforms;

    private final Map<Long, Variant> variants = new HashMap<>();
    private @Nullable Variant last;

    /** {@code shape} holds the block's three sides. */
    private record Variant(long shape, int program, int location) {}

    public GlKernel(GlSession session, Kernel kernel, @Nullable Path cacheFolder) {
        this.session = session;
        this.kernel = kernel;
        GlslFeatures features = GlslFeatures.of(session);
        parameters = kernel.parameters().toArray(new Parameter[0]);
        shader = new Shader(kernel, features);
        layout = shader.layout();
        bindings = shader.bindings();
        joint = shader.storage().jointCells().isEmpty() ? null : new JointBuffer(session, kernel, shader.storage());
        programs = new Programs(session, cacheFolder);
        uniforms = Arena.ofAuto().allocate(ValueLayout.JAVA_INT, 4L * shader.vectors());
        warpSize = features.warpSize();
        maxBlock = session.integer(GlKernels.GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS);
        for (int axis = 0; axis < AXES; axis++) {
            maxGrid[axis] = session.integer(GlKernels.GL_MAX_COMPUTE_WORK_GROUP_COUNT, axis);
        }
    }

    @Override
    public int maxBlock() {
        return maxBlock;
    }

    @Override
    public KernelFacts facts() {
        return new GlKernelFacts(
                maxBlock,
                Math.max(1, warpSize),
                kernel.bytesIn(Memory.Space.SHARED),
                kernel.bytesIn(Memory.Space.PRIVATE));
    }

    @Override
    public void launch(long stream, Geometry geometry, long[] words) {
        long[] own = words.clone();
        Launch launch = new Launch(variant(geometry), geometry, own);
        if (joint == null) {
            session.post(ACTION, launch);
        } else {
            joint.around(own, launch);
        }
    }

    private Variant variant(Geometry geometry) {
        int x = layout.block(geometry, 0);
        int y = layout.block(geometry, 1);
        int z = layout.block(geometry, 2);
        long shape = ((long) x << Integer.SIZE) | ((long) y << Short.SIZE) | z;
        Variant variant = last != null && last.shape() == shape ? last : variants.get(shape);
        if (variant == null) {
            variant = session.call("compile a kernel", () -> {
                int program = programs.build(kernel.name(), shader.source(x, y, z));
                return new Variant(
                        shape, program, GlKernels.glGetUniformLocation(program, session.text(Shader.UNIFORM)));
            });
            variants.put(shape, variant);
        }
        last = variant;
        return variant;
    }

    private final class Launch implements Runnable {
        private final Variant variant;
        private final Geometry geometry;
        private final long[] words;

        Launch(Variant variant, Geometry geometry, long[] words) {
            this.variant = variant;
            this.geometry = geometry;
            this.words = words;
        }

        @Override
        public void run() {
            GlKernels.glUseProgram(variant.program());
            for (int axis = 0; axis < AXES; axis++) {
                set(Shader.THREADS_WORD + axis, geometry.threads(axis));
            }
            bind();
            for (long z = 0; z < layout.grid(geometry, 2); z += maxGrid[2]) {
                for (long y = 0; y < layout.grid(geometry, 1); y += maxGrid[1]) {
                    for (long x = 0; x < layout.grid(geometry, 0); x += maxGrid[0]) {
                        dispatch(x, y, z);
                    }
                }
            }
            session.barrier();
        }

        private void bind() {
            int next = 0;
            int uniform = Shader.FIRST_PARAMETER_WORD;
            int buffers = 0;
            int textures = 0;
            for (Parameter parameter : parameters) {
                long word = words[next++];
                if (parameter instanceof Parameter.Image) {
                    session.claimUnit(textures);
                    GlKernels.glBindSampler(textures, 0);
                    GlKernels.glBindTextureUnit(textures++, (int) word);
                } else if (parameter instanceof Parameter.Word value) {
                    set(uniform++, word);
                    if (value.variable().type().size() == Long.BYTES) {
                        set(uniform++, word >>> Integer.SIZE);
                    }
                } else {
                    GlKernels.glBindBufferBase(GlKernels.GL_SHADER_STORAGE_BUFFER, bindings[buffers++], (int) word);
                    set(uniform++, words[next++]);
                }
            }
        }

        /** Runs as many blocks from that one on as the driver takes at once. */
        private void dispatch(long x, long y, long z) {
            set(Shader.ORIGIN_WORD, x);
            set(Shader.ORIGIN_WORD + 1, y);
            set(Shader.ORIGIN_WORD + 2, z);
            GlKernels.glUniform4uiv(variant.location(), shader.vectors(), uniforms.address());
            GlKernels.glDispatchCompute(count(0, x), count(1, y), count(2, z));
        }

        private int count(int axis, long first) {
            return (int) Math.min(maxGrid[axis], layout.grid(geometry, axis) - first);
        }

        private void set(int index, long value) {
            uniforms.setAtIndex(ValueLayout.JAVA_INT, index, (int) value);
        }
    }

    @Override
    public void close() {
        session.release(() -> {
            for (Variant variant : variants.values()) {
                GlKernels.glDeleteProgram(variant.program());
            }
        });
    }
}
