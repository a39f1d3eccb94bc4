package org.gleba.interop.graphics;

import java.util.List;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.foreign.ShaderType;
import org.gleba.interop.foreign.ShaderVariable;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.GlDrawing;
import org.gleba.interop.gl.shader.ShaderProgram;
import org.gleba.interop.gl.shader.Stage;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Graphics;
import org.gleba.interop.ir.TexelFormat;
import org.jspecify.annotations.Nullable;

/** A linked vertex, geometry and fragment shader. */
public final class RenderProgram implements AutoCloseable {
    private final Graphics graphics;
    private final ShaderProgram shaders;
    private final int vertexArray;
    private final Graphics.Resource resource;
    private final boolean sizesPoints;
    private final long largestStorage;

    /** What its geometry shader takes, if it has one. */
    private final @Nullable Primitive geometryInput;

    /** A stage that does not compile throws a {@link ShaderFailure}. */
    public RenderProgram(DeviceContext context, Map<Stage, ModuleSource> stages) {
        graphics = context.graphics();
        GlSession session = graphics.session();
        ShaderProgram built = graphics.call(() -> ShaderProgram.build(session, stages));
        int array = graphics.call(() -> session.out(out -> GlDrawing.glCreateVertexArrays(1, out)));
        shaders = built;
        vertexArray = array;
        resource = graphics.track(this, () -> {
            GlDrawing.glDeleteVertexArrays(1, session.in(array));
            built.close();
        });
        geometryInput = !stages.containsKey(Stage.GEOMETRY)
                ? null
                : Primitive.ofCode(graphics.call(() -> session.out(
                        out -> GlDrawing.glGetProgramiv(built.name(), GlDrawing.GL_GEOMETRY_INPUT_TYPE, out))));
        largestStorage = graphics.call(() -> session.wideInteger(GlDrawing.GL_MAX_SHADER_STORAGE_BLOCK_SIZE));
        try {
            graphics.run(() -> built.inputs().forEach(this::requireOwnLocation));
        } catch (GlebaError refusal) {
            close();
            throw refusal;
        }
        sizesPoints = stages.values().stream().anyMatch(RenderProgram::maySizePoints);
    }

    /** One buffer feeds all of a location. */
    private void requireOwnLocation(ShaderVariable input) {
        if (input.location() < 0) {
            return;
        }
        GlSession session = session();
        int index = GlDrawing.glGetProgramResourceIndex(
                shaders.name(), GlDrawing.GL_PROGRAM_INPUT, session.text(input.name()));
        long property = session.slots().set(0, GlDrawing.GL_LOCATION_COMPONENT);
        boolean packed = index >= 0
                && session.out(out -> GlDrawing.glGetProgramResourceiv(
                                shaders.name(), GlDrawing.GL_PROGRAM_INPUT, index, 1, property, 1, 0, out))
                        != 0;
        if (packed
                || shaders.inputs().stream()
                                .filter(other -> other.location() == input.location())
                                .count()
                        > 1) {
            throw new GlebaError(
                    ErrorKind.COMPILE,
                    "the attribute '" + input.name() + "' does not have location " + input.location() + " to itself",
                    "give each attribute its own, with no layout(component = ...)");
        }
    }

    private static boolean maySizePoints(ModuleSource source) {
        return source.text().contains("gl_PointSize") || source.text().contains("include");
    }

    public DeviceContext context() {
        return graphics.context();
    }

    /** What it declares. */
    public ShaderProgram shaders() {
        return shaders;
    }

    public Map<Stage, List<Diagnostic>> warnings() {
        return graphics.call(() -> {
            requireOpen();
            return shaders.warnings();
        });
    }

    GlSession session() {
        return graphics.session();
    }

    int vertexArray() {
        return vertexArray;
    }

    boolean sizesPoints() {
        return sizesPoints;
    }

    /** A shader would see only the start of a larger one. */
    void requireStorable(Buffer buffer, String subject) {
        if (buffer.bytes() > largestStorage) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    subject + " can have at most " + largestStorage + " bytes here, not " + buffer.bytes());
        }
    }

    void requireTakes(Primitive mode) {
        if (geometryInput != null && geometryInput.code != mode.family) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "the geometry shader takes " + geometryInput + ", which the mode \"" + mode + "\" does not give");
        }
    }

    /** A bit for each of the canvas's targets that the fragment shader writes. */
    int targetsIn(Canvas.Settings canvas, boolean blended) {
        int targets = 0;
        for (ShaderVariable output : shaders.outputs()) {
            int length = output.type() instanceof ShaderType.Array array ? array.length() : 1;
            for (int i = 0; output.location() >= 0 && i < length; i++) {
                TexelFormat format = requireTarget(output, output.location() + i, canvas.formats());
                if (blended) {
                    CanvasRules.requireBlendable(format);
                }
                targets |= 1 << (output.location() + i);
            }
        }
        return targets;
    }

    private static TexelFormat requireTarget(ShaderVariable output, int location, List<TexelFormat> formats) {
        if (location >= formats.size()) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "the output '" + output.name() + "' goes to target " + location + ", but the canvas has only "
                            + formats.size(),
                    "make it with targets: " + (location + 1));
        }
        TexelFormat format = formats.get(location);
        if (VertexFeed.element(output.type()).scalar() != format.register()) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "the output '" + output.name() + "' is " + output.type() + ", but target " + location + " takes "
                            + format.register());
        }
        return format;
    }

    void requireUsableIn(DeviceContext context) {
        requireOpen();
        CanvasRules.requireSameContext("a program", context(), context);
    }

    public boolean isClosed() {
        return resource.isClosed() || context().isClosed();
    }

    public void requireOpen() {
        if (isClosed()) {
            throw new GlebaError(
                    ErrorKind.CLOSED, "the program is closed", context().isClosed() ? "its context was closed" : null);
        }
    }

    @Override
    public void close() {
        resource.close();
    }
}
