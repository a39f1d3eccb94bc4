package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.gleba.interop.loader.Drivers;
import org.gleba.repl.cli.Main;
import org.gleba.repl.cli.Transcript;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Windows on a real X server. One process runs the scripts, since the display is named in its environment. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WindowTest {
    /** All of this is made before any window. It fills the top left quarter. */
    private static final String SCENE = """
            let program = gl.program(
              vertex: "in vec2 at; void main() { gl_Position = vec4(at, 0, 1); }",
              fragment: "uniform vec3 color; out vec4 pixel; void main() { pixel = vec4(color, 1); }");
            let corners = gl.buffer([4, 2]);
            corners[:] = buffer([[-1.0, 1], [0, 1], [-1, 0], [0, 0]]);
            fn paint(w, color) {
              w.clear([0, 0, 1]);
              w.draw(program, attributes: {at: corners}, uniforms: {color: color}, mode: "triangle_strip");
              w.present() };
            var w = nil""";

    private Path folder;
    private Xvfb screen;
    private Process scripts;

    static final class Interpreter {
        private Interpreter() {}

        public static void main(String[] arguments) {
            try (Context context = Context.newBuilder("gleba")
                    .allowAllAccess(true)
                    .option("gleba.Device", "cpu")
                    .option("engine.WarnInterpreterOnly", "false")
                    .build()) {
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                        .lines()
                        .forEach(line -> {
                            try {
                                System.out.println(context.eval("gleba", line));
                            } catch (PolyglotException failure) {
                                System.out.println(
                                        "failed: " + failure.getMessage().replace('\n', ' '));
                            }
                        });
            }
        }
    }

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        this.folder = folder;
        Machine.requireDevice("gl");
        if (!Drivers.GLFW.finding().found()) {
            Machine.lacks("needs GLFW");
        }
        screen = new Xvfb(folder);
        scripts = screen.connect(Child.java(folder, Interpreter.class, "-XX:TieredStopAtLevel=1"))
                .start();
        eval(SCENE.replace('\n', ' '));
    }

    @AfterEach
    void closeWindow() throws IOException {
        eval("if w != nil { w.close() }");
    }

    @AfterAll
    void stop() throws Exception {
        try (Xvfb _ = screen) {
            if (scripts != null) {
                scripts.getOutputStream().close();
                assertThat(scripts.waitFor()).isZero();
            }
        }
    }

    private String eval(String line) throws IOException {
        scripts.outputWriter(StandardCharsets.UTF_8).append(line).append('\n').flush();
        String answer = scripts.inputReader().readLine();
        assertThat(answer).as(line).isNotNull().doesNotStartWith("failed: ");
        return answer;
    }

    private String open(String title, String options) throws Exception {
        eval("w = gl.window(64, 48, title: \"" + title + "\", " + options + ")");
        return screen.user("search --name ^" + title + "$");
    }

    /** The server works in its own time. */
    private static <T> void eventually(Callable<T> actual, T expected) throws Exception {
        long deadline = System.nanoTime() + Running.PATIENCE.toNanos() / 4;
        T latest = actual.call();
        while (!latest.equals(expected) && System.nanoTime() < deadline) {
            Thread.sleep(10);
            latest = actual.call();
        }
        assertThat(latest).isEqualTo(expected);
    }

    /** The pixels round the middle, by rows. */
    private void expectScene(int left, int width, int height, String color) throws Exception {
        int x = left + width / 2;
        int y = height / 2;
        eventually(
                () -> "%06x %06x %06x %06x"
                        .formatted(
                                screen.pixel(x - 1, y - 1),
                                screen.pixel(x, y - 1),
                                screen.pixel(x - 1, y),
                                screen.pixel(left + width - 1, height - 1)),
                color + " 0000ff 0000ff 0000ff");
    }

    @ParameterizedTest
    @CsvSource({"true, 1", "false, 1", "true, 4"})
    void framesReachTheScreen(boolean shared, int samples) throws Exception {
        open("frames", "shared: " + shared + ", samples: " + samples);
        assertThat(eval("[w.shared, w.width, w.height, w.open]")).isEqualTo("[" + shared + ", 64, 48, true]");
        eval("paint(w, [1, 0, 0])");
        expectScene(0, 64, 48, "ff0000");
        eval("w.swap_interval = 0; let before = context().stats.transfers");
        eval("for i in 0..20 { paint(w, [0, (i + 1) / 20, 0]) }");
        expectScene(0, 64, 48, "00ff00");
        assertThat(eval("context().stats.transfers - before")).isEqualTo(shared ? "0" : "20");
        assertThat(eval("w.read()[0, 0].to_list()")).isEqualTo("[0, 255, 0, 255]");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theCanvasFollowsTheWindowsSize(boolean shared) throws Exception {
        String id = open("sizes", "shared: " + shared);
        screen.user("windowsize " + id + " 100 80");
        eventually(() -> eval("w.present(); w.read().shape"), "[80, 100, 4]");
        eval("paint(w, [1, 1, 0])");
        expectScene(0, 100, 80, "ffff00");
        eval("w.resize(40, 20)");
        eventually(() -> eval("w.present(); [w.width, w.height]"), "[40, 20]");
        eval("paint(w, [0, 1, 1])");
        expectScene(0, 40, 20, "00ffff");
    }

    @Test
    void aWindowThatWasCoveredPaintsItself() throws Exception {
        open("under", "");
        eval("paint(w, [1, 0, 0]); let other = gl.window(64, 48, shared: false); paint(other, [1, 1, 1])");
        expectScene(0, 64, 48, "ffffff");
        eval("other.close()");
        expectScene(0, 64, 48, "ff0000");
    }

    @Test
    void twoWindowsShowTheirOwnPictures() throws Exception {
        screen.user("windowmove " + open("first", "") + " 100 0");
        eval("let first = w");
        String id = open("second", "");
        eval("paint(first, [1, 0, 0]); paint(w, [0, 1, 0]); w.title = \"100% new\"");
        expectScene(100, 64, 48, "ff0000");
        expectScene(0, 64, 48, "00ff00");
        eventually(() -> screen.user("getwindowname " + id), "100% new");
        eval("first.close(); paint(w, [1, 1, 1])");
        expectScene(0, 64, 48, "ffffff");
    }

    @Test
    void keysAndTheMouseAreReported() throws Exception {
        screen.user("mousemove 5 5");
        String id = open("input", "");
        eval("let seen = []; var moved = f32x3(0); fn frame() { w.present(); seen.extend(w.pressed + w.mouse.pressed);"
                + " moved += f32x3(w.mouse.dx, w.mouse.dy, w.mouse.scroll) }");
        screen.user("windowfocus " + id + " key a Escape F5 keydown Left");
        screen.user("mousemove 30 12 click 4 click 4 click 3 mousedown 1");
        eventually(() -> eval("frame(); w.mouse.buttons"), "[\"left\"]");
        assertThat(eval("seen.join(\" \")")).isEqualTo("a escape f5 left right left");
        assertThat(eval("frame(); [w.keys, w.pressed, w.mouse.x, w.mouse.y, moved]"))
                .isEqualTo("[[\"left\"], [], 30.0, 12.0, f32x3(25.0, 7.0, 2.0)]");
        screen.user("keyup Left mouseup 1");
        eventually(() -> eval("frame(); w.keys + w.mouse.buttons"), "[]");
    }

    @Test
    void theCloseButtonEndsTheLoop() throws Throwable {
        screen.askToClose(Long.parseLong(open("loop", "")));
        eval("for i in 0..10000 { if not w.open { break }; paint(w, [1, 0, 0]) }");
        assertThat(eval("paint(w, [1, 0, 0]); w.open")).isEqualTo("false");
        eventually(() -> screen.pixel(0, 0), 0);
    }

    @Test
    void aWindowClosesWithItsContext() throws Exception {
        eval("let own = device().new_context(); with own { w = gl.window(64, 48) }; w.clear([1, 1, 1]); w.present()");
        eventually(() -> screen.pixel(0, 0), 0xffffff);
        eval("own.close(); assert(not w.open); assert_error(\"closed\", fn() => w.present())");
        eventually(() -> screen.pixel(0, 0), 0);
    }

    @Test
    void misuseIsNamed() throws Exception {
        open("misuse", "");
        for (String call : new String[] {
            "gl.window(0, 10)", "gl.window(10, 1 << 40)", "gl.window(9, 9, swap_interval: -1)", "w.resize(1000000, 1)"
        }) {
            eval("assert_error(\"value\", fn() => " + call + ")");
        }
        eval("assert_error(\"type\", fn() { w.title = 3 }); assert_error(\"type\", fn() { w.swap_interval = 0.5 })");
        eval("w.close(); w.close(); assert(not w.open)");
        for (String use : new String[] {"w.present()", "w.clear(0)", "w.keys", "w.resize(9, 9)", "w.title = \"a\""}) {
            eval("assert_error(\"closed\", fn() { " + use + " })");
        }
    }

    /** As on Windows. */
    @Test
    void withoutEglTheDisplayIsTheDevice() throws Exception {
        String script = SCENE + """
                ; w = gl.window(8, 8)
                paint(w, [1, 0, 0])
                print(w.shared, w.read()[0, 0].to_list())""";
        Transcript run = command(script)
                .with("__EGL_VENDOR_LIBRARY_FILENAMES", "missing.json")
                .run();
        assertThat(run.out()).as(run.err()).isEqualToIgnoringNewLines("true [255, 0, 0, 255]");
    }

    private Child command(String script) {
        return screen.connect(Child.java(folder, Main.class, "-XX:TieredStopAtLevel=1"))
                .arguments("--device", "cpu", "-e", script);
    }

    @ParameterizedTest
    @CsvSource({
        "DISPLAY, '', there is no display",
        "DISPLAY, malformed, the display does not answer",
        "GLEBA_GLFW_LIBRARY, ./missing.so, cannot load GLFW"
    })
    void whatIsMissingIsNamed(String variable, String value, String reason) throws Exception {
        assumeTrue(value.isEmpty() || Machine.runsAll(), "each takes a process, so GLEBA_TEST_ALL=1 runs it");
        String script = "print(gl.canvas(8, 8).width, assert_error(\"device\", fn() => gl.window(8, 8)).message)";
        Transcript run = command(script).with(variable, value).run();
        assertThat(run.out()).as(run.err()).startsWith("8 ").contains(reason);
    }
}
