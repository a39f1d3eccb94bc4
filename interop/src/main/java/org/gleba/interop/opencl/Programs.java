package org.gleba.interop.opencl;

import static org.gleba.interop.opencl.OpenClStatus.check;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.gleba.interop.cache.DiskCache;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.loader.CompilerChatter;
import org.gleba.interop.loader.LargeStack;
import org.gleba.interop.loader.Slots;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.jspecify.annotations.Nullable;

/** Builds source and binaries in one context. */
final class Programs {
    private static final String ACTION = "build a kernel";

    /** The program is 0 if the build failed, and else the caller's to release. */
    record Build(long program, int status, String log) {
        boolean failed() {
            return program == 0;
        }
    }

    /** NVIDIA's compiler keeps {@code -w} for the rest of the process, which would silence the user's modules. */
    static final String NO_WARNINGS = "#pragma clang diagnostic ignored \"-Weverything\"\n";

    private final OpenClDevice device;
    private final long context;

    Programs(OpenClDevice device, long context) {
        this.device = device;
        this.context = context;
    }

    /** Gives a {@code cl_kernel} of generated source, by way of the disk cache. It keeps its program alive. */
    long kernel(String source, String entry, String extraOptions, @Nullable Path cacheFolder) {
        String options = device.buildOptions() + extraOptions;
        List<String> key = List.of("opencl", device.identity(), options, source);
        DiskCache cache = new DiskCache(cacheFolder);
        byte[] stored = cache.find(key);
        long cached = stored == null ? 0 : fromBinary(stored, options);
        if (cached != 0) {
            try {
                return kernel(cached, entry);
            } catch (GlebaError _) {
                // The binary is of no use, so the source is built.
            } finally {
                OpenCl.clReleaseProgram(cached);
            }
        }
        Build build = buildAloud(source, options);
        if (build.status() == OpenCl.CL_BUILD_PROGRAM_FAILURE) {
            throw new GlebaError(ErrorKind.COMPILE, "the OpenCL compiler rejected the kernel", build.log());
        }
        check(build.status(), ACTION);
        try {
            byte[] binary = cacheFolder == null ? new byte[0] : binary(build.program());
            if (binary.length > 0) {
                cache.store(key, binary);
            }
            return kernel(build.program(), entry);
        } finally {
            OpenCl.clReleaseProgram(build.program());
        }
    }

    static long kernel(long program, String entry) {
        try (Arena arena = Arena.ofConfined()) {
            Slots error = new Slots(arena, 1);
            long kernel =
                    OpenCl.clCreateKernel(program, arena.allocateFrom(entry).address(), error.address(0));
            check(error.getInt(0), ACTION);
            return kernel;
        }
    }

    Build build(String source, String options) {
        return CompilerChatter.without(() -> buildAloud(source, options));
    }

    /** For generated source, about which the compiler has nothing to say. */
    private Build buildAloud(String source, String options) {
        try (Arena arena = Arena.ofConfined()) {
            Slots slots = new Slots(arena, 3);
            MemorySegment text = arena.allocateFrom(flags(options).equals(options) ? source : NO_WARNINGS + source);
            long program = OpenCl.clCreateProgramWithSource(
                    context, 1, slots.set(1, text.address()), slots.set(2, text.byteSize() - 1), slots.address(0));
            check(slots.getInt(0), ACTION);
            int status = compile(program, options, arena);
            String log = Info.build(program, device.handle()).text(OpenCl.CL_PROGRAM_BUILD_LOG);
            return new Build(keptIfBuilt(program, status), status, log);
        }
    }

    /**
     * What brings a module's program back quickly; empty if nothing does. PoCL makes a binary by compiling every
     * kernel to machine code, at many times the cost of the build, and finds the source in a cache of its own anyway.
     */
    byte[] save(long program, String source) {
        return device.isPocl() ? source.getBytes(StandardCharsets.UTF_8) : binary(program);
    }

    /** The program that {@link #save} gave the code of, or 0 if the driver rejects it. */
    long restore(byte[] code, String options) {
        return device.isPocl()
                ? build(new String(code, StandardCharsets.UTF_8), options).program()
                : fromBinary(code, options);
    }

    private String flags(String options) {
        return device.isNvidia() ? (" " + options + " ").replace(" -w ", " ").replaceAll("^ | $", "") : options;
    }

    private long fromBinary(byte[] binary, String options) {
        try (Arena arena = Arena.ofConfined()) {
            Slots slots = new Slots(arena, 4);
            long bytes = slots.set(
                    3, arena.allocateFrom(ValueLayout.JAVA_BYTE, binary).address());
            long devices = slots.set(1, device.handle());
            long length = slots.set(2, binary.length);
            long program = inCompiler(
                    () -> OpenCl.clCreateProgramWithBinary(context, 1, devices, length, bytes, 0, slots.address(0)));
            return slots.getInt(0) == OpenCl.CL_SUCCESS ? keptIfBuilt(program, compile(program, options, arena)) : 0;
        }
    }

    private int compile(long program, String options, Arena arena) {
        long text = arena.allocateFrom(flags(options)).address();
        return inCompiler(() -> OpenCl.clBuildProgram(program, 0, 0, text, 0, 0));
    }

    private static long keptIfBuilt(long program, int status) {
        if (status == OpenCl.CL_SUCCESS) {
            return program;
        }
        OpenCl.clReleaseProgram(program);
        return 0;
    }

    /** Empty if the driver has none to give. */
    private byte[] binary(long program) {
        return inCompiler(() -> {
            try (Arena arena = Arena.ofConfined()) {
                Slots slot = new Slots(arena, 1);
                int status = OpenCl.clGetProgramInfo(
                        program, OpenCl.CL_PROGRAM_BINARY_SIZES, Long.BYTES, slot.address(0), 0);
                if (status != OpenCl.CL_SUCCESS || slot.get(0) == 0) {
                    return new byte[0];
                }
                MemorySegment binary = arena.allocate(slot.get(0));
                status = OpenCl.clGetProgramInfo(
                        program, OpenCl.CL_PROGRAM_BINARIES, Long.BYTES, slot.set(0, binary.address()), 0);
                return status == OpenCl.CL_SUCCESS ? binary.toArray(ValueLayout.JAVA_BYTE) : new byte[0];
            }
        });
    }

    private <T> T inCompiler(Supplier<T> work) {
        return LargeStack.call(() -> {
            try (Signals _ = device.takesSignals() ? new Signals() : null) {
                return work.get();
            }
        });
    }
}
