package org.gleba.interop.cuda;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.cuda.CudaModules.Loaded;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.emit.Emitter;
import org.gleba.interop.ir.emit.LaunchLayout;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/** A generated kernel, with the native block that its launches pass their arguments in. */
final class CudaKernel implements DriverKernel {
    /** The most blocks that one launch has on the axes y and z. */
    private static final int MAX_GRID = 65_535;

    private final CudaContext context;
    private final String source;
    private final String entry;
    private final @Nullable Path cacheFolder;
    private final LaunchLayout layout;
    private final boolean[] isPointer;
    /** A slot for each argument, the origin last, and then the table of their addresses. */
    private final Slots arguments;

    private final int originSlot;
    private final Loaded usual;
    /** The same kernel with so few registers that the device's largest block fits. */
    private @Nullable Loaded lean;

    CudaKernel(CudaContext context, Kernel kernel, @Nullable Path cacheFolder) {
        this.context = context;
        this.cacheFolder = cacheFolder;
        source = Emitter.emit(kernel, new CudaDialect());
        entry = Emitter.entryName(kernel);
        layout = new LaunchLayout(kernel);
        isPointer = new boolean[kernel.parameters().size()];
        for (int i = 0; i < isPointer.length; i++) {
            isPointer[i] = kernel.parameters().get(i) instanceof Parameter.Pointer;
        }
        // The driver reads as many arguments as the kernel declares, so an unused origin does no harm.
        originSlot = isPointer.length + layout.axes();
        int count = originSlot + 1;
        arguments = new Slots(Arena.ofAuto(), 2 * count);
        for (int i = 0; i < count; i++) {
            arguments.set(count + i, arguments.address(i));
        }
        usual = context.modules().load(source, entry, List.of(), cacheFolder);
    }

    @Override
    public int maxBlock() {
        return context.device().info().target().maxBlock();
    }

    @Override
    public void launch(long stream, Geometry geometry, long[] words) {
        context.enter();
        int slot = 0;
        int word = 0;
        for (boolean pointer : isPointer) {
            long value = words[word++];
            arguments.set(slot++, pointer ? value + words[word++] : value);
        }
        for (int axis = 0; axis < layout.axes(); axis++) {
            arguments.set(slot++, geometry.threads(axis));
        }
        long function = layout.threadsPerBlock(geometry) <= usual.maxBlock() ? usual.function() : lean().function();
        int gridY = layout.grid(geometry, 1);
        int gridZ = layout.grid(geometry, 2);
        for (long z = 0; z < gridZ; z += MAX_GRID) {
            for (long y = 0; y < gridY; y += MAX_GRID) {
                arguments.set(originSlot, z << Integer.SIZE | y);
                int status = Cuda.cuLaunchKernel(
                        function,
                        geometry.grid(0),
                        (int) Math.min(gridY - y, MAX_GRID),
                        (int) Math.min(gridZ - z, MAX_GRID),
                        geometry.blockX(),
                        layout.block(geometry, 1),
                        layout.block(geometry, 2),
                        0,
                        stream,
                        arguments.address(originSlot + 1),
                        0);
                CudaStatus.check(status, "launch a kernel");
            }
        }
    }

    private Loaded lean() {
        if (lean == null) {
            String option = "--maxrregcount=" + context.device().registersPerBlock() / maxBlock();
            lean = context.modules().load(source, entry, List.of(option), cacheFolder);
        }
        return lean;
    }

    @Override
    public void close() {
        context.enter();
        Cuda.cuModuleUnload(usual.module());
        if (lean != null) {
            Cuda.cuModuleUnload(lean.module());
        }
    }
}
