package org.gleba.interop.opencl;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.gleba.interop.opencl.bindings.OpenClFacts;
import org.gleba.interop.opencl.bindings.OpenClModules;
import org.jspecify.annotations.Nullable;

/** What a driver tells about a kernel that it built from source. Types are spelt as the source has them. */
record KernelInfo(String name, List<Argument> arguments, List<Integer> requiredBlock) {
    /** The space and the access are OpenCL's constants, and the qualifiers its bits. */
    record Argument(String name, String type, int space, int access, long qualifiers) {}

    /** NVIDIA's driver crashes if asked for the names in a program that has no kernels. */
    static List<String> names(long program) {
        Info info = Info.program(program);
        return info.number(OpenClModules.CL_PROGRAM_NUM_KERNELS) == 0
                ? List.of()
                : List.of(info.text(OpenClModules.CL_PROGRAM_KERNEL_NAMES).split(";", 0));
    }

    static KernelInfo of(long program, String name, OpenClDevice device) {
        long kernel = Programs.kernel(program, name);
        try {
            return new KernelInfo(name, arguments(kernel), requiredBlock(kernel, device));
        } finally {
            OpenCl.clReleaseKernel(kernel);
        }
    }

    /** Null if the kernel has parameters. The program needs no argument info. */
    static @Nullable KernelInfo ifBare(long program, String name, OpenClDevice device) {
        long kernel = Programs.kernel(program, name);
        try {
            return Info.signature(kernel).number(OpenClModules.CL_KERNEL_NUM_ARGS) == 0
                    ? of(program, name, device)
                    : null;
        } finally {
            OpenCl.clReleaseKernel(kernel);
        }
    }

    private static List<Argument> arguments(long kernel) {
        long count = Info.signature(kernel).number(OpenClModules.CL_KERNEL_NUM_ARGS);
        List<Argument> arguments = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            Info info = Info.argument(kernel, index);
            arguments.add(new Argument(
                    info.text(OpenClModules.CL_KERNEL_ARG_NAME),
                    info.text(OpenClModules.CL_KERNEL_ARG_TYPE_NAME),
                    (int) info.number(OpenClModules.CL_KERNEL_ARG_ADDRESS_QUALIFIER),
                    (int) info.number(OpenClModules.CL_KERNEL_ARG_ACCESS_QUALIFIER),
                    info.number(OpenClModules.CL_KERNEL_ARG_TYPE_QUALIFIER)));
        }
        return arguments;
    }

    private static List<Integer> requiredBlock(long kernel, OpenClDevice device) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment sizes =
                    Info.kernel(kernel, device.handle()).bytes(OpenClFacts.CL_KERNEL_COMPILE_WORK_GROUP_SIZE, arena);
            List<Integer> block = new ArrayList<>();
            for (long size : sizes.asSlice(0, 3 * Long.BYTES).toArray(ValueLayout.JAVA_LONG)) {
                block.add(Math.clamp(size, 0, Integer.MAX_VALUE));
            }
            return block.contains(0) ? List.of() : List.copyOf(block);
        }
    }
}
