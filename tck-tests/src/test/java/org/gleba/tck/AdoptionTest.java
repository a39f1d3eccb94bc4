package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.gleba.interop.gl.GlBackend;
import org.gleba.interop.gl.base.GlDriver;
import org.gleba.interop.gl.base.NativeContext;
import org.gleba.interop.gl.bindings.Egl;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.gl.bindings.GlObjects;
import org.gleba.interop.gl.bindings.GlSharing;
import org.gleba.interop.gl.bindings.GlState;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** This thread plays an application that has an OpenGL context of its own. */
class AdoptionTest {
    private final MemorySegment word = Arena.ofAuto().allocate(16);
    private long display;
    private long handle;

    @BeforeEach
    void makeAContext() {
        Machine.requireDevice("gl");
        GlDriver driver = (GlDriver) new GlBackend().devices().getFirst().open(false);
        NativeContext other = driver.session().nativeContext();
        display = other.display();
        driver.close();
        Egl.eglBindAPI(Egl.EGL_OPENGL_API);
        int[] attributes = {Egl.EGL_CONTEXT_MAJOR_VERSION, 4, Egl.EGL_CONTEXT_MINOR_VERSION, 5, Egl.EGL_NONE};
        try (Arena arena = Arena.ofConfined()) {
            handle = Egl.eglCreateContext(
                    display,
                    0,
                    0,
                    arena.allocateFrom(ValueLayout.JAVA_INT, attributes).address());
        }
        makeCurrent(handle);
    }

    @AfterEach
    void destroyIt() {
        if (handle != 0) {
            makeCurrent(0);
            Egl.eglDestroyContext(display, handle);
        }
    }

    private void makeCurrent(long context) {
        assertThat(Egl.eglMakeCurrent(display, 0, 0, context)).isOne();
    }

    private static Context gleba(String device) {
        return Context.newBuilder("gleba")
                .allowNativeAccess(true)
                .option("gleba.Device", device)
                .build();
    }

    private static String eval(Context gleba, String source) {
        return gleba.eval("gleba", source).toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gl", "cpu", "cuda"})
    void theApplicationsStateNeitherMattersNorChanges(String device) {
        Machine.requireDevice(device);
        int buffer = makeBuffer();
        GlObjects.glCreateTextures(Gl.GL_TEXTURE_2D, 1, word.address());
        GlState.glBindTextureUnit(0, word.get(ValueLayout.JAVA_INT, 0));
        GlState.glBindBufferRange(GlState.GL_SHADER_STORAGE_BUFFER, 1, buffer, 256, 64);
        GlState.glBindBuffer(GlState.GL_PIXEL_PACK_BUFFER, buffer);
        GlState.glBindBuffer(GlState.GL_QUERY_BUFFER, buffer);
        GlState.glPixelStorei(GlState.GL_UNPACK_ROW_LENGTH, 7);
        GlState.glEnable(GlState.GL_RASTERIZER_DISCARD);
        GlState.glViewportIndexedf(0, 3, 4, 5, 6);
        GlState.glColorMaski(0, (byte) 0, (byte) 1, (byte) 0, (byte) 1);
        List<Integer> before = state();

        try (Context gleba = gleba(device)) {
            String result = eval(gleba, """
                    var seen = nil
                    with gl.adopt() {
                      let b = gl.buffer([2, 3])
                      b[:] = buffer([[1.0, 2, 3], [4, 5, 6]]) * 2
                      let t = gl.texture([2, 3])
                      t.write(b)
                      let canvas = gl.canvas(3, 2, dtype: f32)
                      let program = gl.program(
                        vertex: "in vec2 at; void main() { gl_Position = vec4(at, 0, 1); }",
                        fragment: "uniform sampler2D t; out float c; void main() { c = texelFetch(t, ivec2(gl_FragCoord), 0).r; }")
                      canvas.draw(program, attributes: {at: buffer([[-1.0, -1], [3, -1], [-1, 3]])}, uniforms: {t: t})
                      seen = canvas.read()[:, :, 0].to_list()
                    }
                    str(seen)""");
            assertThat(result).isEqualTo("[[8.0, 10.0, 12.0], [2.0, 4.0, 6.0]]");
            assertThat(state()).isEqualTo(before);
        }
        assertThat(Gl.glGetError()).isZero();
    }

    private int makeBuffer() {
        GlObjects.glCreateBuffers(1, word.address());
        int buffer = word.get(ValueLayout.JAVA_INT, 0);
        GlObjects.glNamedBufferStorage(buffer, 1024, 0, 0);
        return buffer;
    }

    private List<Integer> state() {
        List<Integer> values = new ArrayList<>();
        for (int name : List.of(
                GlState.GL_CURRENT_PROGRAM,
                GlState.GL_VERTEX_ARRAY_BINDING,
                GlState.GL_DRAW_FRAMEBUFFER_BINDING,
                GlState.GL_TEXTURE_BINDING_2D,
                GlState.GL_SHADER_STORAGE_BUFFER_BINDING,
                GlState.GL_PIXEL_PACK_BUFFER_BINDING,
                GlState.GL_QUERY_BUFFER_BINDING,
                GlState.GL_UNPACK_ROW_LENGTH,
                GlState.GL_PACK_ALIGNMENT,
                GlState.GL_RASTERIZER_DISCARD,
                GlState.GL_VIEWPORT,
                GlState.GL_COLOR_WRITEMASK)) {
            Gl.glGetIntegerv(name, word.fill((byte) 0).address());
            word.elements(ValueLayout.JAVA_INT).forEach(value -> values.add(value.get(ValueLayout.JAVA_INT, 0)));
        }
        for (int index = 0; index < 4; index++) {
            for (int name : List.of(GlState.GL_SHADER_STORAGE_BUFFER_BINDING, GlState.GL_SHADER_STORAGE_BUFFER_START)) {
                Gl.glGetIntegeri_v(name, index, word.address());
                values.add(word.get(ValueLayout.JAVA_INT, 0));
            }
        }
        return values;
    }

    @ParameterizedTest
    @ValueSource(strings = {"gl", "cpu"})
    void itWorksOnlyWhereItIsCurrent(String device) {
        try (Context gleba = gleba(device)) {
            eval(gleba, """
                    let app = gl.adopt()
                    fn attempt() {
                      try { with app { return str(gl.buffer(1)) } } catch e { return e.kind + ": " + e.message }
                    }
                    attempt()""");
            assertThat(CompletableFuture.supplyAsync(() -> eval(gleba, "attempt()"))
                            .join())
                    .startsWith("device: the application's OpenGL context belongs to another thread");

            makeCurrent(0);
            assertThat(eval(gleba, "attempt()"))
                    .startsWith("device: the application's OpenGL context is no longer current");
            assertThat(eval(gleba, "assert_error(\"device\", fn() { gl.adopt() }).message"))
                    .startsWith("no OpenGL context is current on this thread");

            makeCurrent(handle);
            assertThat(eval(gleba, "attempt()")).isEqualTo("[0.]");
            makeCurrent(0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gl", "cpu"})
    void closingDeletesGlebasObjectsOnly(String device) {
        int own = makeBuffer();
        int made;
        try (Context gleba = gleba(device)) {
            made = gleba.eval(
                            "gleba",
                            "var n = 0; with gl.adopt() { gl.import_buffer(" + own
                                    + "); n = gl.name(gl.buffer(4)) }; n")
                    .asInt();
            assertThat(GlSharing.glIsBuffer(made)).isOne();
        }
        assertThat(GlSharing.glIsBuffer(made)).isZero();
        assertThat(GlSharing.glIsBuffer(own)).isOne();
    }
}
