package org.gleba.interop.opencl;

import static org.gleba.interop.opencl.OpenClStatus.check;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.gleba.interop.loader.Slots;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.gleba.interop.opencl.bindings.OpenClModules;

/** Reads what the {@code clGet...Info} functions tell about one object. */
final class Info {
    private static final String ACTION = "query the OpenCL driver";

    private enum Subject {
        PLATFORM,
        DEVICE,
        EVENT,
        EVENT_TIMES,
        PROGRAM,
        BUILD,
        SIGNATURE,
        ARGUMENT,
        KERNEL
    }

    private final Subject subject;
    private final long handle;
    /** The device that the question is about, or the index of an argument. */
    private final long detail;

    private Info(Subject subject, long handle, long detail) {
        this.subject = subject;
        this.handle = handle;
        this.detail = detail;
    }

    static Info platform(long platform) {
        return new Info(Subject.PLATFORM, platform, 0);
    }

    static Info device(long device) {
        return new Info(Subject.DEVICE, device, 0);
    }

    static Info event(long event) {
        return new Info(Subject.EVENT, event, 0);
    }

    static Info eventTimes(long event) {
        return new Info(Subject.EVENT_TIMES, event, 0);
    }

    static Info program(long program) {
        return new Info(Subject.PROGRAM, program, 0);
    }

    static Info signature(long kernel) {
        return new Info(Subject.SIGNATURE, kernel, 0);
    }

    static Info argument(long kernel, int index) {
        return new Info(Subject.ARGUMENT, kernel, index);
    }

    static Info build(long program, long device) {
        return new Info(Subject.BUILD, program, device);
    }

    static Info kernel(long kernel, long device) {
        return new Info(Subject.KERNEL, kernel, device);
    }

    /** Whether the driver answers this question at all. */
    boolean has(int name) {
        try (Arena arena = Arena.ofConfined()) {
            Slots size = new Slots(arena, 1);
            return query(name, 0, 0, size.address(0)) == OpenCl.CL_SUCCESS && size.get(0) > 0;
        }
    }

    /** A value of up to 64 bits, zero-extended. */
    long number(int name) {
        try (Arena arena = Arena.ofConfined()) {
            Slots value = new Slots(arena, 1);
            check(query(name, Long.BYTES, value.address(0), 0), ACTION);
            return value.get(0);
        }
    }

    String text(int name) {
        try (Arena arena = Arena.ofConfined()) {
            return bytes(name, arena).getString(0).strip();
        }
    }

    /** A value of any size, and a zero byte after it. */
    MemorySegment bytes(int name, Arena arena) {
        Slots size = new Slots(arena, 1);
        check(query(name, 0, 0, size.address(0)), ACTION);
        MemorySegment value = arena.allocate(size.get(0) + 1, Long.BYTES);
        check(query(name, size.get(0), value.address(), 0), ACTION);
        return value;
    }

    private int query(int name, long size, long value, long sizeOut) {
        return switch (subject) {
            case PLATFORM -> OpenCl.clGetPlatformInfo(handle, name, size, value, sizeOut);
            case DEVICE -> OpenCl.clGetDeviceInfo(handle, name, size, value, sizeOut);
            case EVENT -> OpenCl.clGetEventInfo(handle, name, size, value, sizeOut);
            case EVENT_TIMES -> OpenCl.clGetEventProfilingInfo(handle, name, size, value, sizeOut);
            case PROGRAM -> OpenCl.clGetProgramInfo(handle, name, size, value, sizeOut);
            case SIGNATURE -> OpenClModules.clGetKernelInfo(handle, name, size, value, sizeOut);
            case ARGUMENT -> OpenClModules.clGetKernelArgInfo(handle, (int) detail, name, size, value, sizeOut);
            case BUILD -> OpenCl.clGetProgramBuildInfo(handle, detail, name, size, value, sizeOut);
            case KERNEL -> OpenCl.clGetKernelWorkGroupInfo(handle, detail, name, size, value, sizeOut);
        };
    }
}
