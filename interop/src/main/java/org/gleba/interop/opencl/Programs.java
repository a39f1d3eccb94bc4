package org.gleba.interop.opencl;

import static org.gleba.interop.opencl.OpenClStatus.check;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.List;
import org.gleba.interop.cache.DiskCache;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.loader.LargeStack;
import org.gleba.interop.loader.Slots;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.jspecify.annotations.Nullable;

/** Builds source in one context, by way of the disk cache. */
final class Programs {
    private static final String ACTION = "build a kernel";

    private final OpenClDevice device;
    private final long context;

    Programs(OpenClDevice device, long context) {
        this.device = device;
        this.context = context;
    }

    /** Gives a {@code cl_kernel}, which keeps its program alive. */
    long kernel(String source, String entry, String extraOptions, @Nullable Path cacheFolder) {
        return LargeStack.call(() -> {
            try (Arena arena = Arena.ofConfined();
                    Signals _ = device.takesSignals() ? new Signals() : null) {
                return load(source, entry, device.buildOptions() + extraOptions, cacheFolder, arena);
            }
        });
    }

    private long load(String source, String entry, String options, @Nullable Path cacheFolder, Arena arena) {
        List<String> key = List.of("opencl", device.identity(), options, source);
        DiskCache cache = new DiskCache(cacheFolder);
        byte[] binary = cache.find(key);
        long cached = binary == null ? 0 : fromBinary(binary, entry, options, arena);
        if (cached != 0) {
            return cached;
        }
        Slots slots = new Slots(arena, 2);
        long text = slots.set(1, arena.allocateFrom(source).address());
        long program = OpenCl.clCreateProgramWithSource(context, 1, text, 0, slots.address(0));
        check(slots.getInt(0), ACTION);
        try {
            long kernel = build(program, entry, options, arena);
            binary = cacheFolder == null ? null : binary(program, arena);
            if (binary != null) {
                cache.store(key, binary);
            }
            return kernel;
        } finally {
            OpenCl.clReleaseProgram(program);
        }
    }

    /** 0 if the driver rejects the binary. */
    private long fromBinary(byte[] binary, String entry, String options, Arena arena) {
        Slots slots = new Slots(arena, 4);
        long bytes =
                slots.set(3, arena.allocateFrom(ValueLayout.JAVA_BYTE, binary).address());
        long program = OpenCl.clCreateProgramWithBinary(
                context, 1, slots.set(1, device.handle()), slots.set(2, binary.length), bytes, 0, slots.address(0));
        if (slots.getInt(0) != OpenCl.CL_SUCCESS) {
            return 0;
        }
        try {
            return build(program, entry, options, arena);
        } catch (GlebaError _) {
            return 0;
        } finally {
            OpenCl.clReleaseProgram(program);
        }
    }

    private long build(long program, String entry, String options, Arena arena) {
        int status =
                OpenCl.clBuildProgram(program, 0, 0, arena.allocateFrom(options).address(), 0, 0);
        if (status == OpenCl.CL_BUILD_PROGRAM_FAILURE) {
            String log = Info.build(program, device.handle()).text(OpenCl.CL_PROGRAM_BUILD_LOG);
            throw new GlebaError(ErrorKind.COMPILE, "the OpenCL compiler rejected the kernel", log);
        }
        check(status, ACTION);
        Slots error = new Slots(arena, 1);
        long kernel = OpenCl.clCreateKernel(program, arena.allocateFrom(entry).address(), error.address(0));
        check(error.getInt(0), ACTION);
        return kernel;
    }

    /** Null if the driver has none to give. */
    private static byte @Nullable [] binary(long program, Arena arena) {
        Slots slot = new Slots(arena, 1);
        int status = OpenCl.clGetProgramInfo(program, OpenCl.CL_PROGRAM_BINARY_SIZES, Long.BYTES, slot.address(0), 0);
        if (status != OpenCl.CL_SUCCESS || slot.get(0) == 0) {
            return null;
        }
        MemorySegment binary = arena.allocate(slot.get(0));
        status = OpenCl.clGetProgramInfo(
                program, OpenCl.CL_PROGRAM_BINARIES, Long.BYTES, slot.set(0, binary.address()), 0);
        return status == OpenCl.CL_SUCCESS ? binary.toArray(ValueLayout.JAVA_BYTE) : null;
    }
}
