package org.gleba.interop.cuda;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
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

    private CudaCompiler() {}

    /** Gives a cubin for an architecture that NVRTC knows. For a later one it gives PTX, which the driver finishes. */
    public static Output compile(String source, int architecture, List<String> options) {
        int known = nearestKnown(architecture);
        List<String> all = new ArrayList<>(options);
        all.add("--gpu-architecture=" + (known == architecture ? "sm_" : "compute_") + known);
        return NvrtcThread.call(() -> run(source, all, known == architecture));
    }

    /** For the emitter's source, which needs little of what NVRTC would declare and has a cache of its own. */
    static Output compileGenerated(String source, int architecture, List<String> options) {
        List<String> all = new ArrayList<>(options);
        if (Double.parseDouble(version()) >= 12.9) {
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

    private static Output run(String source, List<String> options, boolean cubin) {
        try (Arena arena = Arena.ofConfined()) {
            Slots program = new Slots(arena, 1);
            long text = arena.allocateFrom(source).address();
            check(Nvrtc.nvrtcCreateProgram(
                    program.address(0), text, arena.allocateFrom("kernel.cu").address(), 0, 0, 0));
            try {
                Slots arguments = new Slots(arena, options.size());
                for (int i = 0; i < options.size(); i++) {
                    arguments.set(i, arena.allocateFrom(options.get(i)).address());
                }
                int status = Nvrtc.nvrtcCompileProgram(program.get(0), options.size(), arguments.address(0));
                String log = log(program.get(0), arena);
                if (status == Nvrtc.NVRTC_ERROR_COMPILATION) {
                    throw new GlebaError(ErrorKind.COMPILE, "the CUDA compiler rejected the kernel", log);
                }
                check(status);
                return new Output(code(program.get(0), cubin, arena), cubin, log);
            } finally {
                Nvrtc.nvrtcDestroyProgram(program.address(0));
            }
        }
    }

    private static String log(long program, Arena arena) {
        Slots size = new Slots(arena, 1);
        check(Nvrtc.nvrtcGetProgramLogSize(program, size.address(0)));
        MemorySegment log = arena.allocate(size.get(0) + 1);
        check(Nvrtc.nvrtcGetProgramLog(program, log.address()));
        return log.getString(0).strip();
    }

    private static MemorySegment code(long program, boolean cubin, Arena arena) {
        Slots size = new Slots(arena, 1);
        check(
                cubin
                        ? Nvrtc.nvrtcGetCUBINSize(program, size.address(0))
                        : Nvrtc.nvrtcGetPTXSize(program, size.address(0)));
        MemorySegment code = arena.allocate(size.get(0));
        check(cubin ? Nvrtc.nvrtcGetCUBIN(program, code.address()) : Nvrtc.nvrtcGetPTX(program, code.address()));
        return MemorySegment.ofArray(code.toArray(ValueLayout.JAVA_BYTE));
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
