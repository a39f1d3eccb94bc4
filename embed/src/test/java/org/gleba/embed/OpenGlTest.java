package org.gleba.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gleba.embed.Refusals.assertRefused;

import java.util.concurrent.CompletableFuture;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An application hands over its own OpenGL context and objects. {@code cpu} copies them, and {@code gl} shares. */
class OpenGlTest {
    private static final String KERNELS = """
            kernel twice(x: i32[]) { x[global_id.x] *= 2 }
            kernel negate(t: texture) { t[0, global_id.x] = -t[0, global_id.x] }
            """;

    @ParameterizedTest
    @ValueSource(strings = {"cpu", "gl"})
    void bothSidesTakeTurnsAtAnObject(String device) {
        try (GlApplication application = new GlApplication()) {
            int vertices = application.buffer(1, 2, 3, 4);
            int picture = application.texture(5, 6, 7);
            int made;
            try (Gleba gleba = Gleba.open(device);
                    OpenGl gl = gleba.adoptOpenGl()) {
                gleba.eval(KERNELS);
                Kernel twice = gleba.kernel("twice");
                DeviceBuffer x = gl.importBuffer(vertices, "i32", 3);
                twice.launch(Launch.threads(3), x);
                gl.handBack();
                assertThat(application.read(vertices, 4)).containsExactly(2, 4, 6, 4);
                application.fill(vertices, 8);
                assertThat(x.readInto(new int[3])).containsExactly(8, 8, 8);
                twice.launch(Launch.threads(1), x);
                x.close();
                assertThat(application.read(vertices, 4)).containsExactly(16, 8, 8, 8);

                Value t = gl.importTexture(picture);
                gleba.kernel("negate").launch(Launch.threads(2), t);
                gleba.sync();
                assertThat(application.texels(picture, 3)).containsExactly(-5, -6, 7);
                gleba.kernel("negate").launch(Launch.threads(1), t);
                t.invokeMember("close");
                assertThat(application.texels(picture, 3)).containsExactly(5, -6, 7);

                DeviceBuffer ours = gl.buffer("i32", 2);
                ours.write(new int[] {3, 9});
                made = gl.nameOf(ours);
                assertThat(application.read(made, 2)).containsExactly(3, 9);
                gl.importBuffer(vertices, "i32").write(new int[] {4, 3, 2, 1});
            }
            assertThat(application.read(vertices, 4)).containsExactly(4, 3, 2, 1);
            assertThat(application.has("Buffer", made)).isFalse();
            assertThat(application.has("Buffer", vertices)).isTrue();
            assertThat(application.has("Texture", picture)).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"cpu", "gl"})
    void badObjectsAndOtherThreadsAreRefused(String device) {
        try (GlApplication application = new GlApplication();
                Gleba gleba = Gleba.open(device);
                OpenGl gl = gleba.adoptOpenGl()) {
            int vertices = application.buffer(1, 2);
            int picture = application.texture(1);
            assertRefused("value", "no buffer 999", () -> gl.importBuffer(999, "i32"));
            assertRefused("value", "no texture 999", () -> gl.importTexture(999));
            assertRefused("value", "has 8 bytes, but the shape needs 12", () -> gl.importBuffer(vertices, "i32", 3));
            DeviceBuffer x = gl.importBuffer(vertices, "i32");
            Value t = gl.importTexture(picture);
            assertRefused("value", "already", () -> gl.importBuffer(vertices, "i32"));
            CompletableFuture.runAsync(
                            () -> assertRefused("device", "thread", () -> x.readInto(new int[2])),
                            work -> Thread.ofPlatform().start(work))
                    .join();
            assertThat(x.readInto(new int[2])).containsExactly(1, 2);

            gleba.sync();
            application.delete("Buffer", vertices);
            application.delete("Texture", picture);
            assertRefused("closed", "was deleted", () -> x.readInto(new int[2]));
            assertRefused("closed", "was deleted", () -> t.invokeMember("to_buffer"));
            gleba.sync();
            x.close();
            t.invokeMember("close");
        }
    }

    @Test
    void direct3dIsADeviceError() {
        try (Gleba gleba = Gleba.open("cpu")) {
            assertRefused("device", "Direct3D 11", () -> gleba.importDirect3d(11, 64, "f32", 4));
        }
    }
}
