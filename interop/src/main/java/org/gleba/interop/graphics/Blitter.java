package org.gleba.interop.graphics;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.GlDrawing;
import org.gleba.interop.gl.shader.ShaderProgram;
import org.gleba.interop.gl.shader.Stage;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Graphics;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.gpu.Texture;
import org.gleba.interop.gpu.TextureRules;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.TexelFormat;
import org.jspecify.annotations.Nullable;

/** Draws a texture over the viewport. Unlike OpenGL's own blit, that can blend, convert and reach every sample. */
final class Blitter {
    private static final String VERTEX = """
            #version 450
            layout(location = 0) uniform bool flip;
            out vec2 at;
            void main() {
                vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
                at = vec2(corner.x, flip ? corner.y : 1 - corner.y);
                gl_Position = vec4(corner * 2 - 1, 0, 1);
            }
            """;

    private static final Sampling NEAREST =
            new Sampling(false, List.of(Sampling.Wrap.CLAMP, Sampling.Wrap.CLAMP), true);

    private final Graphics graphics;
    private final GlSession session;
    private final Map<Form, ShaderProgram> programs = new HashMap<>();
    private int vertexArray;
    private int sampler;

    /** Holds the latest buffer, since the next is most likely of its kind. */
    private @Nullable Texture stage;

    private record Form(TexelFormat source, TexelFormat target, int location) {}

    Blitter(Graphics graphics) {
        this.graphics = graphics;
        session = graphics.session();
    }

    static void requireSuits(TexelFormat source, TexelFormat target, Blit blit) {
        if (target.readsIntegers() && source.register() != target.register()) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "cannot blit " + source.register() + " values onto a target of " + target.channel() + " integers");
        } else if (blit.linear() && source.readsIntegers()) {
            throw new GlebaError(
                    ErrorKind.VALUE, "a picture of " + source.channel() + " integers cannot be filtered linearly");
        } else if (blit.blend() != null) {
            CanvasRules.requireBlendable(target);
        }
    }

    /** Gives {@code use} a texture with the picture's pixels. */
    synchronized void stage(Buffer picture, TexelFormat target, Stream stream, Consumer<Texture> use) {
        boolean channels = picture.rank() == 3;
        if ((picture.rank() != 2 && !channels) || picture.size() == 0) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "a buffer of the shape " + Shapes.describe(picture.shape()) + " is not a picture",
                    "a picture is [height, width] or [height, width, channels]");
        }
        TexelFormat plain = TextureRules.formatOf(picture, channels);
        TexelFormat format = new TexelFormat(
                plain.channel(), plain.channels(), TexelFormat.canScale(plain.channel()) && !target.readsIntegers());
        long[] shape = Arrays.copyOf(picture.shape(), 2);
        Texture texture = stage;
        if (texture == null || !texture.type().format().equals(format) || !Arrays.equals(texture.shape(), shape)) {
            closeStage();
            texture = graphics.texture(format, NEAREST, shape, true, stream);
            stage = texture;
        }
        texture.write(picture, stream);
        use.accept(texture);
    }

    synchronized void closeStage() {
        if (stage != null) {
            stage.close();
            stage = null;
        }
    }

    /** Inside GL work. */
    void draw(int texture, TexelFormat source, TexelFormat target, Blit blit) {
        if (vertexArray == 0) {
            vertexArray = session.out(out -> GlDrawing.glCreateVertexArrays(1, out));
            sampler = session.out(out -> GlDrawing.glCreateSamplers(1, out));
            GlDrawing.glSamplerParameteri(sampler, GlDrawing.GL_TEXTURE_WRAP_S, GlDrawing.GL_CLAMP_TO_EDGE);
            GlDrawing.glSamplerParameteri(sampler, GlDrawing.GL_TEXTURE_WRAP_T, GlDrawing.GL_CLAMP_TO_EDGE);
        }
        ShaderProgram program = programs.computeIfAbsent(
                new Form(source, target, blit.target()),
                form -> ShaderProgram.generated(session, Map.of(Stage.VERTEX, VERTEX, Stage.FRAGMENT, fragment(form))));
        int filter = blit.linear() ? GlDrawing.GL_LINEAR : GlDrawing.GL_NEAREST;
        GlDrawing.glSamplerParameteri(sampler, GlDrawing.GL_TEXTURE_MIN_FILTER, filter);
        GlDrawing.glSamplerParameteri(sampler, GlDrawing.GL_TEXTURE_MAG_FILTER, filter);
        program.use();
        GlDrawing.glProgramUniform1ui(program.name(), 0, blit.flip() ? 1 : 0);
        session.claimUnit(0);
        session.claimUnit(0);
        GlDrawing.glBindTextureUnit(0, texture);
        GlDrawing.glBindSampler(0, sampler);
        GlDrawing.glBindVertexArray(vertexArray);
        GlDrawing.glDrawArraysInstanced(GlDrawing.GL_TRIANGLE_STRIP, 0, 4, 1);
        GlDrawing.glBindSampler(0, 0);
        GlDrawing.glBindTextureUnit(0, 0);
    }

    /** As in a picture's file, one channel is gray and a second is alpha, unless the target has no more. */
    private static String fragment(Form form) {
        TexelFormat source = form.source;
        String vector = prefix(form.target) + "vec4";
        boolean scales =
                source.readsIntegers() && !form.target.readsIntegers() && TexelFormat.canScale(source.channel());
        String channels = switch (source.channels()) {
            case 1 -> "c.rrr, 1";
            case 2 -> form.target.channels() > 2 ? "c.rrr, c.g" : "c";
            case 3 -> "c.rgb, 1";
            default -> "c";
        };
        return "#version 450\n"
                + "layout(binding = 0) uniform " + prefix(source) + "sampler2D picture;\n"
                + "layout(location = " + form.location + ") out " + vector + " pixel;\n"
                + "in vec2 at;\n"
                + "void main() {\n"
                + vector + " c = " + vector + "(texture(picture, at))"
                + (scales ? " / " + source.channel().max() : "") + ";\n"
                + "pixel = " + vector + "(" + channels + ");\n"
                + "}\n";
    }

    private static String prefix(TexelFormat format) {
        return !format.readsIntegers() ? "" : format.channel().isSigned() ? "i" : "u";
    }

    /** Inside GL work. */
    void delete() {
        programs.values().forEach(ShaderProgram::close);
        GlDrawing.glDeleteVertexArrays(1, session.in(vertexArray));
        GlDrawing.glDeleteSamplers(1, session.in(sampler));
    }
}
