package org.gleba.interop.gl.module;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverFunction;
import org.gleba.interop.backend.KernelFacts;
import org.gleba.interop.backend.PointerArgument;
import org.gleba.interop.backend.StagedArguments;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ForeignParameter;
import org.gleba.interop.foreign.ForeignType;
import org.gleba.interop.foreign.ShaderParameter;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.GlShaders;
import org.gleba.interop.gl.shader.ShaderProgram;
import org.gleba.interop.ir.Geometry;

/** Launches a user's compute shader. */
final class ShaderFunction implements DriverFunction {
    private static final int AXES = 3;

    private final DriverContext context;
    private final GlSession session;
    private final ShaderProgram program;
    private final String title;
    private final String action;
    private final ShaderParameter[] parameters;

    /** The buffers that the shader uses. */
    private final PointerArgument[] pointers;

    private final List<Integer> localSize;
    private final int[] maxGroups = new int[AXES];
    private final long alignment;
    private final long maxBytes;

    ShaderFunction(DriverContext context, GlSession session, ShaderProgram program, String name) {
        this.context = context;
        this.session = session;
        this.program = program;
        title = "kernel " + name;
        action = "launch " + title;
        parameters = program.parameters().toArray(new ShaderParameter[0]);
        localSize = program.localSize();
        for (int axis = 0; axis < AXES; axis++) {
            maxGroups[axis] = session.integer(GlShaders.GL_MAX_COMPUTE_WORK_GROUP_COUNT, axis);
        }
        alignment = session.integer(GlShaders.GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT);
        maxBytes = session.wideInteger(GlShaders.GL_MAX_SHADER_STORAGE_BLOCK_SIZE);
        List<PointerArgument> buffers = new ArrayList<>();
        int word = 0;
        for (ShaderParameter parameter : parameters) {
            if (parameter.takesBuffer() && parameter.active()) {
                ForeignType.Pointer type = new ForeignType.Pointer(null, parameter.readOnly(), false);
                buffers.add(new PointerArgument("'" + parameter.name() + "'", type, word));
            }
            word += parameter.words();
        }
        pointers = buffers.toArray(new PointerArgument[0]);
    }

    @Override
    public List<ForeignParameter> parameters() {
        return Arrays.stream(parameters)
                .map(parameter -> new ForeignParameter(parameter.name(), parameter))
                .toList();
    }

    @Override
    public int maxBlock() {
        return localSize.get(0) * localSize.get(1) * localSize.get(2);
    }

    @Override
    public List<Integer> requiredBlock() {
        return localSize;
    }

    @Override
    public long maxDynamicShared() {
        return 0;
    }

    @Override
    public boolean prints() {
        return false;
    }

    @Override
    public KernelFacts facts() {
        return new ShaderFacts(maxBlock(), program.sharedBytes());
    }

    @Override
    public void launch(long stream, Geometry geometry, int axes, int sharedBytes, long[] words) {
        checkGroups(geometry);
        boolean misaligned = false;
        for (PointerArgument pointer : pointers) {
            checkSize(pointer, words);
            misaligned |= pointer.isMisaligned(words, alignment);
        }
        if (!misaligned) {
            submit(geometry, words.clone());
            return;
        }
        try (StagedArguments staged = new StagedArguments(context, stream, words)) {
            submit(geometry, staged.copyIn(pointers, alignment));
            staged.copyBack();
        }
    }

    private void checkGroups(Geometry geometry) {
        for (int axis = 0; axis < AXES; axis++) {
            if (geometry.grid(axis) > maxGroups[axis]) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        title + " cannot have " + geometry.grid(axis) + " blocks along " + "xyz".charAt(axis),
                        "here that axis has at most " + maxGroups[axis] + ": use another too, or a larger local_size");
            }
        }
    }

    private void checkSize(PointerArgument pointer, long[] words) {
        if (pointer.bytes(words) > maxBytes) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "the argument " + pointer.name() + " of " + title + " has " + pointer.bytes(words)
                            + " bytes, but a storage buffer here has at most " + maxBytes,
                    "launch on one slice at a time");
        }
    }

    private void submit(Geometry geometry, long[] words) {
        if (program.isGuarded()) {
            session.run(action, () -> dispatch(geometry, words));
        } else {
            session.post(action, () -> dispatch(geometry, words));
        }
    }

    private void dispatch(Geometry geometry, long[] words) {
        program.use();
        int word = 0;
        for (ShaderParameter parameter : parameters) {
            if (parameter.takesBuffer()) {
                program.bindStorage(parameter, (int) words[word], words[word + 1], words[word + 2]);
            } else if (parameter.takesTexture()) {
                program.bindTexture(parameter, (int) words[word]);
            } else {
                program.set(parameter, MemorySegment.ofArray(words).asSlice((long) word * Long.BYTES));
            }
            word += parameter.words();
        }
        GlShaders.glDispatchCompute(geometry.grid(0), geometry.grid(1), geometry.grid(2));
        session.barrier();
        program.requireFinished(title);
    }
}
