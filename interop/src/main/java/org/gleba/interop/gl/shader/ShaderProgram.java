package org.gleba.interop.gl.shader;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.foreign.ShaderParameter;
import org.gleba.interop.foreign.ShaderType;
import org.gleba.interop.foreign.ShaderVariable;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.base.GlTypes;
import org.gleba.interop.gl.bindings.GlShaders;
import org.gleba.interop.ir.TexelFormat;
import org.jspecify.annotations.Nullable;

/** Linked shaders. What binds or sets anything must be called inside the session's work; the rest may be. */
public final class ShaderProgram {
    static final long MAX_UNIFORM_BYTES = 1 << 20;

    private static final String BUILD = "build a shader";
    private static final int VEC4 = 16;

    private final GlSession session;
    private final int name;
    private final @Nullable UserStages stages;
    private final Introspection found;

    /** The buffers of its uniform blocks, by their binding points. */
    private final List<Integer> blocks = new ArrayList<>();

    private final @Nullable LoopGuard guard;
    private @Nullable Map<Stage, List<Diagnostic>> warnings;

    /** Stands in for a buffer with no bytes, which OpenGL cannot bind. */
    private int nothing;

    private ShaderProgram(GlSession session, int name, @Nullable UserStages stages, boolean guarded) {
        this.session = session;
        this.name = name;
        this.stages = stages;
        found = stages == null ? new Introspection(session, name) : stages.introspect(name);
        for (ShaderParameter parameter : found.parameters) {
            if (parameter.kind() == ShaderParameter.Kind.BLOCK && parameter.active()) {
                blocks.add(zeroedBuffer(parameter.type().size()));
            }
        }
        guard = guarded ? new LoopGuard(session, name) : null;
    }

    /** Builds a user's shaders, or throws a {@link ShaderFailure}. Their own {@code binding}s are replaced. */
    public static ShaderProgram build(GlSession session, Map<Stage, ModuleSource> sources) {
        UserStages stages = new UserStages(session, sources);
        return session.call(BUILD, () -> {
            UserStages.Linked linked = stages.link(LoopGuard.isNeeded(session));
            try {
                return new ShaderProgram(session, linked.program(), stages, linked.guarded());
            } catch (GlebaError refusal) {
                GlShaders.glDeleteProgram(linked.program());
                throw refusal;
            }
        });
    }

    /** Builds text of our own as it is, with no {@link #parameters} and no watch on its loops. */
    public static ShaderProgram generated(GlSession session, Map<Stage, String> texts) {
        return session.call(BUILD, () -> {
            Linker.Result result = new Linker(session).link(texts);
            if (result.report().failed()) {
                throw new GlebaError(
                        ErrorKind.COMPILE,
                        "the OpenGL driver rejected the generated shader",
                        result.report().log().strip());
            }
            return new ShaderProgram(session, result.program(), null, false);
        });
    }

    static GlebaError tooLarge(String uniform) {
        return new GlebaError(
                ErrorKind.COMPILE,
                "the uniform '" + uniform + "' is larger than " + (MAX_UNIFORM_BYTES >> 20) + " MiB",
                "make it a storage buffer");
    }

    public int name() {
        return name;
    }

    /** In the order of their declarations, stage by stage. */
    public List<ShaderParameter> parameters() {
        return Collections.unmodifiableList(found.parameters);
    }

    /** Those of its vertex stage. */
    public List<ShaderVariable> inputs() {
        return Collections.unmodifiableList(found.inputs);
    }

    /** Those of its fragment stage. */
    public List<ShaderVariable> outputs() {
        return Collections.unmodifiableList(found.outputs);
    }

    /** The first call compiles each stage once more. */
    public Map<Stage, List<Diagnostic>> warnings() {
        return session.call(BUILD, () -> {
            if (warnings == null) {
                warnings = stages == null ? Map.of() : stages.warnings();
            }
            return warnings;
        });
    }

    /** The threads of a compute shader's group, on three axes. */
    public List<Integer> localSize() {
        return session.call(() -> {
            MemorySegment size = session.scratch(3L * Integer.BYTES);
            GlShaders.glGetProgramiv(name, GlShaders.GL_COMPUTE_WORK_GROUP_SIZE, size.address());
            return Arrays.stream(size.toArray(ValueLayout.JAVA_INT)).boxed().toList();
        });
    }

    /** The shared memory that a compute shader declares. */
    public long sharedBytes() {
        return found.sharedBytes;
    }

    /** Makes it the current program, with its uniform blocks. */
    public void use() {
        GlShaders.glUseProgram(name);
        for (int binding = 0; binding < blocks.size(); binding++) {
            GlShaders.glBindBufferBase(GlShaders.GL_UNIFORM_BUFFER, binding, blocks.get(binding));
        }
        if (guard != null) {
            guard.bind();
        }
    }

    /** Sets a plain uniform or a uniform block from bytes that lie as its type says. */
    public void set(ShaderParameter parameter, MemorySegment bytes) {
        if (!parameter.active()) {
            return;
        }
        long size = parameter.type().size();
        MemorySegment copy = session.scratch(size);
        MemorySegment.copy(bytes, 0, copy, 0, size);
        if (parameter.kind() == ShaderParameter.Kind.BLOCK) {
            GlShaders.glNamedBufferSubData(blocks.get(parameter.slot()), 0, size, copy.address());
        } else {
            found.uniforms.get(parameter.slot()).set(copy.address());
        }
    }

    /** For a sampler or an image, whose type has no objection to the texture. */
    public void bindTexture(ShaderParameter parameter, int texture) {
        if (!parameter.active()) {
            return;
        }
        TexelFormat format = ((ShaderType.Opaque) parameter.type()).format();
        session.claimUnit(parameter.slot());
        if (parameter.kind() == ShaderParameter.Kind.SAMPLER) {
            GlShaders.glBindTextureUnit(parameter.slot(), texture);
            GlShaders.glBindSampler(parameter.slot(), 0);
        } else if (format == null) {
            GlShaders.glBindImageTextures(parameter.slot(), 1, session.in(texture));
        } else {
            int internal = GlTypes.internalFormat(format);
            GlShaders.glBindImageTexture(parameter.slot(), texture, 0, (byte) 1, 0, GlShaders.GL_READ_WRITE, internal);
        }
    }

    /** For a storage buffer or atomic counters. The offset is aligned as the driver asks. */
    public void bindStorage(ShaderParameter parameter, int buffer, long offset, long bytes) {
        if (!parameter.active()) {
            return;
        }
        int target = parameter.kind() == ShaderParameter.Kind.COUNTERS
                ? GlShaders.GL_ATOMIC_COUNTER_BUFFER
                : GlShaders.GL_SHADER_STORAGE_BUFFER;
        if (bytes > 0) {
            GlShaders.glBindBufferRange(target, parameter.slot(), buffer, offset, bytes);
            return;
        }
        if (nothing == 0) {
            nothing = zeroedBuffer(VEC4);
        }
        // One byte is less than any element, so the array's length is 0.
        GlShaders.glBindBufferRange(target, parameter.slot(), nothing, 0, 1);
    }

    /** After a draw or a dispatch: a {@code device} error if the driver cut a loop of {@code what} short. */
    public void requireFinished(String what) {
        if (guard != null) {
            guard.requireFinished(what);
        }
    }

    /** Whether {@link #requireFinished} can fail, and so has to wait for the device. */
    public boolean isGuarded() {
        return guard != null;
    }

    private int zeroedBuffer(long bytes) {
        int buffer = session.out(at -> GlShaders.glCreateBuffers(1, at));
        MemorySegment zeros = session.scratch(Math.ceilDiv(bytes, VEC4) * VEC4).fill((byte) 0);
        GlShaders.glNamedBufferStorage(buffer, zeros.byteSize(), zeros.address(), GlShaders.GL_DYNAMIC_STORAGE_BIT);
        return buffer;
    }

    public void close() {
        session.release(() -> {
            GlShaders.glDeleteProgram(name);
            GlShaders.glDeleteBuffers(1, session.in(nothing));
            for (int buffer : blocks) {
                GlShaders.glDeleteBuffers(1, session.in(buffer));
            }
            if (guard != null) {
                guard.close();
            }
        });
    }
}
