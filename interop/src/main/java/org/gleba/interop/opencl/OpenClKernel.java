package org.gleba.interop.opencl;

import static org.gleba.interop.opencl.OpenClStatus.check;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Arrays;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.backend.KernelFacts;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.emit.Emitter;
import org.gleba.interop.ir.emit.LaunchLayout;
import org.gleba.interop.loader.Slots;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.jspecify.annotations.Nullable;

/** A generated kernel. OpenCL keeps a kernel's arguments between launches, so only those that differ are set. */
final class OpenClKernel implements DriverKernel {
    private static final String ACTION = "launch a kernel";
    private static final int AXES = 3;
    /** A CPU device puts the private arrays of a whole block on one thread's stack, which usually has 8 MiB. */
    private static final long PRIVATE_BYTES_PER_BLOCK = 4L << 20;
    /** A block of 1024 threads fits the register file of any NVIDIA GPU with this. */
    static final String FEW_REGISTERS = " -cl-nv-maxrregcount=64";

    /** The most threads on axis x, surplus ones included, that PoCL's usual build allows for. */
    private static final int ID_LIMIT = 1 << 30;

    static final String BOUNDED_IDS = " -D" + OpenClDialect.ID_LIMIT + "=" + ID_LIMIT;

    private final OpenClContext context;
    private final String source;
    private final String entry;
    private final @Nullable Path cacheFolder;
    private final LaunchLayout layout;
    private final int[] sizes;
    /** The arguments as they were last set, then the global and the local size. */
    private final Slots slots;

    private final long usual;
    private final int usualMaxBlock;
    private final int maxBlock;
    /** A second build, for the rare launch that is too large for the usual one. */
    private long general;
    /** The {@code cl_kernel} that has the arguments in {@link #slots}, if any has. */
    private long prepared;

    private long freesWhenPrepared;

    OpenClKernel(OpenClContext context, Kernel kernel, @Nullable Path cacheFolder) {
        this.context = context;
        this.cacheFolder = cacheFolder;
        source = Emitter.emit(kernel, new OpenClDialect());
        entry = Emitter.entryName(kernel);
        layout = new LaunchLayout(kernel);
        sizes = argumentSizes(kernel, layout);
        slots = new Slots(Arena.ofAuto(), sizes.length + 2 * AXES);
        OpenClDevice device = context.device();
        usual = build(device.isPocl() ? BOUNDED_IDS : "");

        long limit = Info.kernel(usual, device.handle()).number(OpenCl.CL_KERNEL_WORK_GROUP_SIZE);
        if (device.info().target().cpuLike()) {
            limit = Math.min(limit, PRIVATE_BYTES_PER_BLOCK / Math.max(1, kernel.bytesIn(Memory.Space.PRIVATE)));
        }
        usualMaxBlock = (int) limit;
        // NVIDIA's driver gives 256 for every kernel, though larger blocks run wherever the registers suffice.
        maxBlock = device.isNvidia() ? device.info().target().maxBlock() : usualMaxBlock;
    }

    private static int[] argumentSizes(Kernel kernel, LaunchLayout layout) {
        int[] sizes = new int[kernel.wordCount() + layout.axes()];
        int next = 0;
        for (Parameter parameter : kernel.parameters()) {
            if (parameter instanceof Parameter.Word word) {
                sizes[next++] = word.variable().type().size();
            } else {
                sizes[next++] = Long.BYTES;
                sizes[next++] = Long.BYTES;
            }
        }
        Arrays.fill(sizes, next, sizes.length, Integer.BYTES);
        return sizes;
    }

    @Override
    public int maxBlock() {
        return maxBlock;
    }

    @Override
    public KernelFacts facts() {
        return new OpenClKernelFacts(context.device(), prepared != 0 ? prepared : usual, maxBlock);
    }

    @Override
    public void launch(long stream, Geometry geometry, long[] words) {
        boolean isUsual = layout.threadsPerBlock(geometry) <= usualMaxBlock
                && (geometry.x() <= ID_LIMIT - geometry.blockX()
                        || !context.device().isPocl());
        long kernel = isUsual ? usual : general();
        // A new buffer may have the handle of one that was freed.
        boolean setAll = prepared != kernel || freesWhenPrepared != context.frees();
        prepared = 0;
        int wordCount = sizes.length - layout.axes();
        for (int i = 0; i < sizes.length; i++) {
            long value = i < wordCount ? words[i] : geometry.threads(i - wordCount);
            if (setAll || slots.get(i) != value) {
                check(OpenCl.clSetKernelArg(kernel, i, sizes[i], slots.set(i, value)), ACTION);
            }
        }
        prepared = kernel;
        freesWhenPrepared = context.frees();

        int global = sizes.length;
        int local = global + AXES;
        for (int axis = 0; axis < AXES; axis++) {
            long block = layout.block(geometry, axis);
            slots.set(global + axis, block * layout.grid(geometry, axis));
            slots.set(local + axis, block);
        }
        int status = OpenCl.clEnqueueNDRangeKernel(
                stream, kernel, AXES, 0, slots.address(global), slots.address(local), 0, 0, 0);
        OpenClContext.submit(status, stream, ACTION);
    }

    private long general() {
        if (general == 0) {
            general = build(context.device().isNvidia() ? FEW_REGISTERS : "");
        }
        return general;
    }

    private long build(String options) {
        return PoclPrelude.suits(context.device(), source)
                ? context.programs()
                        .kernel(PoclPrelude.TEXT + source, entry, options + PoclPrelude.OPTIONS, cacheFolder)
                : context.programs().kernel(source, entry, options, cacheFolder);
    }

    @Override
    public void close() {
        OpenCl.clReleaseKernel(usual);
        if (general != 0) {
            OpenCl.clReleaseKernel(general);
        }
    }
}
