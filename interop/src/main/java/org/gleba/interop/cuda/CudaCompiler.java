package org.gleba.interop.cuda;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.gleba.interop.backend.Backend.Finding;
import org.gleba.interop.cuda.bindings.Nvrtc;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.loader.Drivers;
import org.gleba.interop.loader.Slots;

/** NVRTC, which needs neither a GPU nor a driver. An architecture is a compute capability: 90 for 9.0. */
public final class CudaCompiler {
    /** A cubin, or else PTX that ends in a zero byte; the driver loads either. */
    public record Output(MemorySegment code, boolean cubin, String log) {}

    /**
     * One run of the compiler.
     *
     * @param expressions addresses of kernels and variables, for which the compiler instantiates templates
     * @param wantsPtx whether PTX is needed even beside a cubin
     */
    record Job(
            String name,
            String source,
            Map<String, String> headers,
            List<String> options,
            List<String> expressions,
            boolean wantsPtx) {}

    /** All but the log is empty after a failure. There is a symbol for each of the job's expressions. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Result(int status, String log, byte[] cubin, String ptx, List<String> symbols) {
        boolean succeeded() {
            return status == Nvrtc.NVRTC_SUCCESS;
        }
    }

    private CudaCompiler() {}

    /** Gives a cubin for an architecture that NVRTC knows. For a later one it gives PTX, which the driver finishes. */
    public static Output compile(String source, int architecture, List<String> options) {
        List<String> all = new ArrayList<>(options);
        all.add(architectureOption(architecture));
        Result result = run(new Job("kernel.cu", source, Map.of(), all, List.of(), false));
        if (result.status() == Nvrtc.NVRTC_ERROR_COMPILATION) {
            throw new GlebaError(ErrorKind.COMPILE, "the CUDA compiler rejected the kernel", result.log());
        }
        check(result.status());
        boolean cubin = result.cubin().length > 0;
        byte[] code = cubin ? result.cubin() : (result.ptx() + '\0').getBytes(StandardCharsets.UTF_8);
        return new Output(MemorySegment.ofArray(code), cubin, result.log());
    }

    static String architectureOption(int architecture) {
        int known = nearestKnown(architecture);
        return "--gpu-architecture=" + (known == architecture ? "sm_" : "compute_") + known;
    }

    /** Whether it has a cache of its own, and the options to do without that and without its larger headers. */
    static boolean isRecent() {
        return Double.parseDouble(version()) >= 12.9;
    }

    /** For the emitter's source, which needs little of what NVRTC would declare and has a cache of its own. */
    public static Output compileGenerated(String source, int architecture, List<String> options) {
        List<String> all = new ArrayList<>(options);
        if (isRecent()) {
            all.addAll(List.of("--minimal", "--no-cache"));
        }
        return compile(source, architecture, all);
    }

    /** A driver cannot load what a later major version of NVRTC makes. */
    static void suit(int driverVersion) {
        List<String> tooNew = new ArrayList<>();
        for (int major = driverVersion / 1000 + 1; major <= 13; major++) {
            tooNew.add(".so." + major);
            tooNew.add("64_" + major + "0_0.dll");
        }
        Drivers.NVRTC.tryLast(tooNew);
    }

    /** Changes when the compiler does. It is loaded only if its file cannot be found. */
    static String identity() {
        String file = Drivers.NVRTC.fileIdentity();
        return file != null ? file : version();
    }

    static Finding finding() {
        Finding library = Drivers.NVRTC.finding();
        if (!library.found()) {
            return library;
        }
        try {
            return new Finding(library.subject(), true, library.detail() + " (" + version() + ")");
        } catch (GlebaError error) {
            return new Finding(library.subject(), false, error.getMessage());
        }
    }

    private static String version() {
        try (Arena arena = Arena.ofConfined()) {
            Slots out = new Slots(arena, 2);
            check(Nvrtc.nvrtcVersion(out.address(0), out.address(1)));
            return out.getInt(0) + "." + out.getInt(1);
        }
    }

    private static int nearestKnown(int architecture) {
        try (Arena arena = Arena.ofConfined()) {
            Slots count = new Slots(arena, 1);
            check(Nvrtc.nvrtcGetNumSupportedArchs(count.address(0)));
            MemorySegment all = arena.allocate(ValueLayout.JAVA_INT, count.getInt(0));
            check(Nvrtc.nvrtcGetSupportedArchs(all.address()));
            int nearest = 0;
            for (int known : all.toArray(ValueLayout.JAVA_INT)) {
                nearest = known <= architecture ? Math.max(nearest, known) : nearest;
            }
            if (nearest == 0) {
                throw new GlebaError(
                        ErrorKind.DEVICE,
                        "this GPU (sm_" + architecture + ") is too old for NVRTC " + version(),
                        "install an older NVRTC, and set GLEBA_NVRTC_LIBRARY to its path");
            }
            return nearest;
        }
    }

    static Result run(Job job) {
        return NvrtcThread.call(() -> runHere(job));
    }

    private static Result runHere(Job job) {
        try (Arena arena = Arena.ofConfined()) {
            Slots program = new Slots(arena, 1);
            check(Nvrtc.nvrtcCreateProgram(
                    program.address(0),
                    arena.allocateFrom(job.source()).address(),
                    arena.allocateFrom(job.name()).address(),
                    job.headers().size(),
                    table(job.headers().values(), arena),
                    table(job.headers().keySet(), arena)));
            try {
                return build(program.get(0), job, arena);
            } finally {
                Nvrtc.nvrtcDestroyProgram(program.address(0));
            }
        }
    }

    private static Result build(long program, Job job, Arena arena) {
        for (String expression : job.expressions()) {
            check(Nvrtc.nvrtcAddNameExpression(
                    program, arena.allocateFrom(expression).address()));
        }
        int status = Nvrtc.nvrtcCompileProgram(program, job.options().size(), table(job.options(), arena));
        String log = log(program, arena);
        if (status == Nvrtc.NVRTC_ERROR_COMPILATION || status == Nvrtc.NVRTC_ERROR_INVALID_OPTION) {
            return new Result(status, log, new byte[0], "", List.of());
        }
        check(status);
        List<String> symbols = new ArrayList<>();
        Slots symbol = new Slots(arena, 1);
        for (String expression : job.expressions()) {
            check(Nvrtc.nvrtcGetLoweredName(
                    program, arena.allocateFrom(expression).address(), symbol.address(0)));
            symbols.add(Slots.text(symbol.get(0)));
        }
        byte[] cubin = cubin(program, arena);
        return new Result(status, log, cubin, job.wantsPtx() || cubin.length == 0 ? ptx(program, arena) : "", symbols);
    }

    /** The address of an array of C strings. */
    private static long table(Collection<String> texts, Arena arena) {
        Slots table = new Slots(arena, texts.size());
        int slot = 0;
        for (String text : texts) {
            table.set(slot++, arena.allocateFrom(text).address());
        }
        return table.address(0);
    }

    private static String log(long program, Arena arena) {
        Slots size = new Slots(arena, 1);
        check(Nvrtc.nvrtcGetProgramLogSize(program, size.address(0)));
        MemorySegment log = arena.allocate(size.get(0) + 1);
        check(Nvrtc.nvrtcGetProgramLog(program, log.address()));
        return log.getString(0).strip();
    }

    /** Empty for a virtual architecture. */
    private static byte[] cubin(long program, Arena arena) {
        Slots size = new Slots(arena, 1);
        check(Nvrtc.nvrtcGetCUBINSize(program, size.address(0)));
        MemorySegment code = arena.allocate(size.get(0));
        if (size.get(0) > 0) {
            check(Nvrtc.nvrtcGetCUBIN(program, code.address()));
        }
        return code.toArray(ValueLayout.JAVA_BYTE);
    }

    private static String ptx(long program, Arena arena) {
        Slots size = new Slots(arena, 1);
        check(Nvrtc.nvrtcGetPTXSize(program, size.address(0)));
        MemorySegment text = arena.allocate(size.get(0) + 1);
        check(Nvrtc.nvrtcGetPTX(program, text.address()));
        return text.getString(0);
    }

    private static void check(int status) {
        if (status != Nvrtc.NVRTC_SUCCESS) {
            throw new GlebaError(
                    status == Nvrtc.NVRTC_ERROR_OUT_OF_MEMORY ? ErrorKind.MEMORY : ErrorKind.DEVICE,
                    "the CUDA compiler failed with " + Slots.text(Nvrtc.nvrtcGetErrorString(status)),
                    status == Nvrtc.NVRTC_ERROR_BUILTIN_OPERATION_FAILURE
                            ? "the nvrtc-builtins library must lie beside NVRTC"
                            : null);
        }
    }
}
