package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.io.FileSystem;
import org.graalvm.polyglot.io.IOAccess;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a script can reach when its embedder grants little. */
class SandboxTest {
    /** Built-ins and members that could reach outside the context: a use of each, and the kind of error it gets. */
    private static final Map<String, Refused> GUARDED = Map.ofEntries(
            Map.entry("load", new Refused("load(\"a.npy\")", "permission")),
            Map.entry("save", new Refused("save(\"a.npy\", zeros(1))", "permission")),
            Map.entry("capture", new Refused("capture(\"a.zip\", fn() => 1)", "permission")),
            Map.entry("read_text", new Refused("read_text(\"a.txt\")", "permission")),
            Map.entry("sample_rate", new Refused("sample_rate(\"a.wav\")", "permission")),
            Map.entry("play", new Refused("play(zeros(1))", "permission")),
            Map.entry("module", new Refused("module(source: \"kernel void k() {}\", lang: \"opencl\")", "device")),
            Map.entry("device", new Refused("device(\"opencl\")", "device")),
            Map.entry("address", new Refused("zeros(4)[1:].address", "permission")),
            Map.entry("adopt", new Refused("gl.adopt()", "device")),
            Map.entry("path", new Refused("gl.path(\"M 0 0\")", "device")),
            Map.entry("text", new Refused("gl.text(\"a\", font: \"a.ttf\")", "permission")),
            Map.entry("program", new Refused("gl.program(\"{}\", \"{}\")", "device")),
            Map.entry("canvas", new Refused("gl.canvas(1, 1)", "device")),
            Map.entry("import_buffer", new Refused("gl.import_buffer(1)", "device")),
            Map.entry("import_texture", new Refused("gl.import_texture(1)", "device")),
            Map.entry("import_direct3d", new Refused("context().import_direct3d(64, 4)", "device")),
            Map.entry("register", new Refused("zeros(1).register(device().new_context())", "permission")),
            Map.entry("share", new Refused("zeros(1).share()", "permission")),
            Map.entry("window", new Refused("gl.window(1, 1)", "device")),
            Map.entry("open_shared", new Refused("open_shared(\"x\")", "permission")));

    /** Those that touch only the context's own values, output and {@code cpu} device. */
    private static final String CONFINED = """
            T abs acos acosh all any arange argmax argmin args argsort asin asinh assert assert_close assert_error
            astype atan atan2 atanh atomic_add atomic_and atomic_cas atomic_exchange atomic_load atomic_max
            atomic_min atomic_or atomic_xor attributes barrier bitcast block_id block_max block_min block_scan
            block_size block_sum bool buffer can_access cbrt ceil chr clamp close clz concat context copy copysign
            cos cosh cross cumsum devices done dot dtype elapsed empty enumerate erf erfc exp exp2 expm1 fence fft
            fill filter float floor fma free_memory full gleba global_id global_size graph help histogram hypot id ifft
            inf install_js int isfinite isinf isnan item kind len length limits linspace list local local_id log
            log10 log1p log2 map matmul max maximum mean memory min minimum mul_high name nan ndim new_context
            normal normalize normalized now occupancy ones ord padded peer_access pi pitch popcount pow prefer print
            prod profile random range read_into record repr reshape reversed rint round rsqrt sample sampler scaled
            set_limit hand_back shared shape sign signature sin sinh size skip_unless sort sorted sqrt stats str stream strides sum
            supports sync tan tanh texture to to_buffer to_list trim trunc type view wait warp_ballot warp_shuffle
            bench tune
            concurrent where wrap write zeros zip show plot gl available""";

    private record Refused(String script, String kind) {}

    @AutoClose
    private final Context sandbox = Context.create("gleba");

    private static String refusal(Context context, String script) {
        PolyglotException failure = catchThrowableOfType(PolyglotException.class, () -> context.eval("gleba", script));
        assertThat(failure).as(script).isNotNull();
        assertThat(failure.isInternalError()).as("%s: %s", script, failure).isFalse();
        return failure.getGuestObject().getMember("kind").asString();
    }

    @Test
    void everyBuiltInAndMemberIsClassified() {
        Set<String> names = new TreeSet<>();
        for (String owner : List.of(
                "gleba",
                "gl",
                "zeros(1)",
                "device()",
                "context()",
                "stream()",
                "stream().record()",
                "texture(zeros([2, 2]))",
                "kernel k() {}; k")) {
            names.addAll(sandbox.eval("gleba", owner).getMemberKeys());
        }
        names.removeIf(name -> name.matches("(bf|[iuf])\\d+(x\\d+)?"));
        names.removeAll(GUARDED.keySet());
        names.removeAll(List.of(CONFINED.split("\\s+")));
        assertThat(names)
                .as("each needs a guard and a row in GUARDED, or a place in CONFINED")
                .isEmpty();
    }

    @Test
    void whatReachesOutsideIsRefused() {
        GUARDED.values()
                .forEach(use -> assertThat(refusal(sandbox, use.script()))
                        .as(use.script())
                        .isEqualTo(use.kind()));
        for (String script : List.of("import \"a.gleba\" as a", "module(\"a.cl\")", "stream().record().share()")) {
            assertThat(refusal(sandbox, script)).as(script).isEqualTo("permission");
        }
        assertThat(sandbox.eval("gleba", "map(fn(d) => d.id, devices())").toString())
                .isEqualTo("[\"cpu:0\"]");
        assertThat(sandbox.eval("gleba", "zeros(1).attributes").getMemberKeys())
                .containsExactlyInAnyOrder(
                        "memory", "on_host", "registered", "shared", "contiguous", "allocation_size", "offset");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "unchecked kernel k(b) { b[global_id.x + 4] = 1 }; k(zeros(8)[:4], threads: 1)",
                "fn poke(b) { b[-1] = 1 }; unchecked kernel k(b) { poke(b) }; k(zeros(8)[4:], threads: 1)",
                "unchecked kernel k(b) { b[global_id.x, 2] = 1 }; k(zeros([4, 4])[:, :2], threads: 1)",
                "unchecked kernel k(b) { atomic_add(b[i64(global_id.x) + 2 ** 32], 1) }; k(zeros(4, i32), threads: 1)",
                "unchecked kernel k(b) { shared s: f32[4]; b[0] = s[global_id.x + 4] }; k(zeros(1), threads: 1)",
                "unchecked kernel k(b) { var a: f32[4]; b[0] = a[global_id.x + 4] }; k(zeros(1), threads: 1)",
                "unchecked kernel k(t, b) { b[0] = t[global_id.x + 2, 0] }; k(texture(zeros([2, 2])), zeros(1), threads: 1)",
                "zeros(4)[buffer([4])].to_list()",
                "let b = zeros(4); b[buffer([-5])] = 1; b.to_list()"
            })
    void noAccessLeavesItsArray(String script) {
        assertThat(refusal(sandbox, script)).isEqualTo("index");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "zeros([2 ** 32, 2 ** 32])",
                "zeros(2 ** 61, f64)",
                "zeros(4).reshape([2 ** 62 + 1, 4])",
                "zeros([2 ** 62, 0]).reshape([2 ** 62, 4])",
                "zeros([2 ** 20, 1], u8) + zeros([2 ** 20, 1, 1], u8) + zeros(2 ** 24, u8)",
                "zeros([2 ** 32, 0]) @ zeros([0, 2 ** 32])",
                "zeros([2 ** 40, 2 ** 30], u8, pitched: true)",
                "zeros(3, u8).view(f64)"
            })
    void aShapeNeverOutgrowsItsMemory(String script) {
        assertThat(refusal(sandbox, script)).isIn("memory", "value", "shape");
    }

    @Test
    void noMemoryOfAnotherContextShows() {
        String buffers = "let all = map(fn(i) => %s, 0..200); ";
        try (Context earlier = Context.create("gleba")) {
            earlier.eval(
                    "gleba",
                    buffers.formatted("full(1000, 7)")
                            + "kernel k(b) { shared s: i32[64]; s[local_id.x] = 7; barrier(); b[0] = s[1] }; k(all[0], threads: 64)");
        }
        assertThat(sandbox.eval(
                                "gleba",
                                buffers.formatted("empty(1000, i32)") + "any(map(fn(b) => (b != 0).any().item(), all))")
                        .asBoolean())
                .isFalse();
        assertThat(sandbox.eval("gleba", """
                        unchecked kernel k(b) { shared s: i32[64]; var a: i32[64]; barrier(); b[local_id.x] = s[local_id.x] + a[local_id.x] }
                        k(all[0], threads: 64)
                        int(all[0].sum())""").asInt()).isZero();
    }

    @Test
    void theLibraryWorks() {
        assertThat(sandbox.eval("gleba", "cumsum(sort(buffer([3, 1, 2]))).to_list()")
                        .toString())
                .isEqualTo("[1, 3, 6]");
    }

    @Test
    void theDefaultDeviceComesFromTheContextsOwnEnvironment() {
        try (Context context =
                Context.newBuilder("gleba").environment("GLEBA_DEVICE", "cpu:7").build()) {
            assertThat(refusal(context, "zeros(1)")).isEqualTo("device");
        }
    }

    @Test
    void filesGoThroughTheEmbeddersFileSystem(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("open.gleba"), "let n = 1");
        Files.writeString(folder.resolve("private.gleba"), "let n = 2");
        try (Context context = hidingPrivateFiles(folder).build()) {
            assertThat(context.eval("gleba", """
                            import "open.gleba" as m
                            save("open.npy", buffer([m.n]))
                            load("open.npy").to_list()""").toString()).isEqualTo("[1]");
            for (String script : List.of(
                    "import \"private.gleba\" as p",
                    "save(\"private.npy\", zeros(1))",
                    "load(\"private.gleba.npy\")",
                    "module(\"private.cl\")")) {
                assertThat(refusal(context, script)).as(script).isEqualTo("permission");
            }
        }
        assertThat(folder.resolve("private.npy")).doesNotExist();
    }

    @Test
    void headersObeyTheEmbeddersFileSystem(@TempDir Path folder) throws IOException {
        Machine.requireDevice("opencl");
        Files.writeString(folder.resolve("open.h"), "kernel void k() {}\n");
        Files.writeString(folder.resolve("private.h"), "kernel void k() {}\n");
        String script = "module(source: \"#include \\\"" + folder + "/%s.h\\\"\", lang: \"opencl\").kernels";
        try (Context context = hidingPrivateFiles(folder)
                .allowNativeAccess(true)
                .option("gleba.Device", "opencl")
                .build()) {
            assertThat(context.eval("gleba", script.formatted("open")).getArraySize())
                    .isEqualTo(1);
            assertThat(refusal(context, script.formatted("private"))).isEqualTo("permission");
        }
        try (Context context = Context.newBuilder("gleba")
                .allowNativeAccess(true)
                .option("gleba.Device", "opencl")
                .build()) {
            assertThat(refusal(context, script.formatted("open"))).isEqualTo("permission");
        }
    }

    private static Context.Builder hidingPrivateFiles(Path folder) {
        FileSystem disk = FileSystem.newDefaultFileSystem();
        Object guarded = Proxy.newProxyInstance(
                FileSystem.class.getClassLoader(), new Class<?>[] {FileSystem.class}, (_, method, arguments) -> {
                    for (Object argument : arguments == null ? new Object[0] : arguments) {
                        if (argument instanceof Path path
                                && String.valueOf(path.getFileName()).contains("private.")) {
                            throw new SecurityException(path.toString());
                        }
                    }
                    try {
                        return method.invoke(disk, arguments);
                    } catch (InvocationTargetException failure) {
                        throw failure.getCause();
                    }
                });
        return Context.newBuilder("gleba")
                .allowIO(IOAccess.newBuilder().fileSystem((FileSystem) guarded).build())
                .currentWorkingDirectory(folder);
    }
}
