package org.gleba.interop.cuda;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.List;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.backend.KernelFacts;
import org.gleba.interop.backend.Preferences;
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

    /** What the argument slots hold. */
    private final long[] passed;

    private final int originSlot;
    private final Loaded usual;
    /** The same kernel with so few registers that the device's largest block fits. */
    private @Nullable Loaded lean;

    private @Nullable Preferences preferences;
    private @Nullable Shape lastShape;

    /** What the driver is told of a geometry, which a loop of launches works out once. */
    private record Shape(Geometry geometry, long function, int gridX, int gridY, int gridZ, int blockY, int blockZ) {}

    CudaKernel(CudaContext context, Kernel kernel, @Nullable Path cacheFolder) {
        this.context = context;
        this.cacheFolder = cacheFolder;
        source = Emitter.emit(kernel, new CudaDialect(true));
        entry = Emitter.entryName(kernel);
        layout = new LaunchLayout(kernel);
        isPointer = new boolean[kernel.parameters().size()];
        for (int i = 0; i < isPointer.length; i++) {
            isPointer[i] = kernel.parameters().get(i) instanceof Parameter.Pointer;
        }
        // The driver reads as many arguments as the kernel declares, so an unused origin does no harm.
        originSlot = isPointer.length + layout.axes();
        int count = originSlot + 1;
        passed = new long[count];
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
            pass(slot++, pointer ? value + words[word++] : value);
        }
        Shape shape = lastShape;
        if (shape == null || shape.geometry() != geometry) {
            shape = shapeOf(geometry);
            lastShape = shape;
        }
        for (long z = 0; z < shape.gridZ(); z += MAX_GRID) {
            for (long y = 0; y < shape.gridY(); y += MAX_GRID) {
                pass(originSlot, z << Integer.SIZE | y);
                int status = Cuda.cuLaunchKernel(
                        shape.function(),
                        shape.gridX(),
                        (int) Math.min(shape.gridY() - y, MAX_GRID),
                        (int) Math.min(shape.gridZ() - z, MAX_GRID),
                        geometry.blockX(),
                        shape.blockY(),
                        shape.blockZ(),
                        0,
                        stream,
                        arguments.address(originSlot + 1),
                        0);
                CudaStatus.check(status, "launch a kernel");
            }
        }
    }

    private void pass(int slot, long value) {
        if (passed[slot] != value) {
            passed[slot] = value;
            arguments.set(slot, value);
        }
    }

    /** Also passes the thread counts. */
    private Shape shapeOf(Geometry geometry) {
        long function = layout.threadsPerBlock(geometry) <= usual.maxBlock() ? usual.function() : lean().function();
        for (int axis = 0; axis < layout.axes(); axis++) {
            pass(isPointer.length + axis, geometry.threads(axis));
        }
        return new Shape(
                geometry,
                function,
                geometry.grid(0),
                layout.grid(geometry, 1),
                layout.grid(geometry, 2),
                layout.block(geometry, 1),
                layout.block(geometry, 2));
    }

    private Loaded lean() {
        if (lean == null) {
            String option = "--maxrregcount=" + context.device().registersPerBlock() / maxBlock();
            lean = context.modules().load(source, entry, List.of(option), cacheFolder);
            if (preferences != null) {
                new CudaKernelFacts(context, lean.function()).prefer(preferences);
            }
        }
        return lean;
    }

    @Override
    public KernelFacts facts() {
        return new CudaKernelFacts(context, lastShape != null ? lastShape.function() : usual.function());
    }

    @Override
    public void prefer(Preferences wanted) {
        preferences = wanted;
        new CudaKernelFacts(context, usual.function()).prefer(wanted);
        if (lean != null) {
            new CudaKernelFacts(context, lean.function()).prefer(wanted);
        }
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
