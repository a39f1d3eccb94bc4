package org.gleba.interop.cuda;

import java.lang.foreign.Arena;
import java.util.List;
import org.gleba.interop.backend.DriverFunction;
import org.gleba.interop.backend.KernelFacts;
import org.gleba.interop.backend.VariableUse;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.cuda.bindings.CudaFacts;
import org.gleba.interop.cuda.bindings.CudaLoading;
import org.gleba.interop.cuda.code.KernelCode;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ForeignParameter;
import org.gleba.interop.foreign.ForeignType;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/** A module's kernel, with the native block that its launches pass their arguments in. */
final class CudaFunction implements DriverFunction {
    /** A constant of the module, of which a template's instance has a copy that is brought up to date at each launch. */
    record Mirror(long copy, long original, long bytes) {}

    /** The most blocks that one launch has on the axes y and z. */
    private static final int MAX_GRID = 65_535;

    private final CudaContext context;
    private final long function;
    private final KernelCode code;
    private final List<ForeignParameter> parameters;
    private final Mirror[] mirrors;
    private final VariableUse variableUse;
    private final int maxBlock;
    private final long maxDynamicShared;

    /** For each slot, the word that fills it, and whether the next word is an offset to add. */
    private final int[] wordOf;

    private final boolean[] isPointer;
    /** What the slots hold. */
    private final long[] passed;
    /** The arguments, and then the table of their addresses. */
    private final Slots slots;

    private final long table;
    private int allowedShared;
    private @Nullable Geometry geometry;
    private int gridX;
    private int gridY;
    private int gridZ;

    CudaFunction(
            CudaContext context,
            long function,
            KernelCode code,
            List<ForeignParameter> parameters,
            List<Mirror> mirrors,
            VariableUse variableUse) {
        this.variableUse = variableUse;
        this.context = context;
        this.function = function;
        this.code = code;
        this.parameters = parameters;
        this.mirrors = mirrors.toArray(new Mirror[0]);
        int count = 0;
        for (ForeignParameter parameter : parameters) {
            count += slotsFor(parameter.type());
        }
        wordOf = new int[count];
        isPointer = new boolean[count];
        passed = new long[count];
        slots = new Slots(Arena.ofAuto(), count + parameters.size() + 1);
        table = slots.address(count);
        layOut();
        maxBlock = attribute(Cuda.CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
        allowedShared = attribute(CudaFacts.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
        int optIn = context.device().attribute(CudaFacts.CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
        maxDynamicShared = Math.max(allowedShared, optIn - attribute(CudaFacts.CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES));
    }

    private static int slotsFor(ForeignType type) {
        return type instanceof ForeignType.Pointer ? 1 : type.words();
    }

    private void layOut() {
        int slot = 0;
        int word = 0;
        for (int i = 0; i < parameters.size(); i++) {
            ForeignType type = parameters.get(i).type();
            slots.set(passed.length + i, slots.address(slot));
            for (int part = 0; part < slotsFor(type); part++) {
                isPointer[slot] = type instanceof ForeignType.Pointer;
                wordOf[slot++] = word + part;
            }
            word += type.words();
        }
    }

    private int attribute(int which) {
        try (Arena arena = Arena.ofConfined()) {
            Slots out = new Slots(arena, 1);
            CudaStatus.check(Cuda.cuFuncGetAttribute(out.address(0), which, function), "load a kernel");
            return out.getInt(0);
        }
    }

    @Override
    public List<ForeignParameter> parameters() {
        return parameters;
    }

    @Override
    public int maxBlock() {
        return maxBlock;
    }

    @Override
    public List<Integer> requiredBlock() {
        return code.requiredBlock();
    }

    @Override
    public long maxDynamicShared() {
        return maxDynamicShared;
    }

    @Override
    public VariableUse variableUse() {
        return variableUse;
    }

    @Override
    public boolean prints() {
        return code.prints();
    }

    @Override
    public KernelFacts facts() {
        return new CudaKernelFacts(context, function);
    }

    @Override
    public void launch(long stream, Geometry shape, int axes, int sharedBytes, long[] words) {
        context.enter();
        for (int slot = 0; slot < passed.length; slot++) {
            int word = wordOf[slot];
            long value = isPointer[slot] ? words[word] + words[word + 1] : words[word];
            if (passed[slot] != value) {
                passed[slot] = value;
                slots.set(slot, value);
            }
        }
        if (shape != geometry) {
            adopt(shape);
        }
        if (sharedBytes > allowedShared) {
            allow(sharedBytes);
        }
        for (Mirror mirror : mirrors) {
            context.copy(stream, mirror.copy(), 0, mirror.original(), 0, mirror.bytes());
        }
        int status = code.cooperative()
                ? CudaLoading.cuLaunchCooperativeKernel(
                        function,
                        gridX,
                        gridY,
                        gridZ,
                        shape.blockX(),
                        shape.blockY(),
                        shape.blockZ(),
                        sharedBytes,
                        stream,
                        table)
                : Cuda.cuLaunchKernel(
                        function,
                        gridX,
                        gridY,
                        gridZ,
                        shape.blockX(),
                        shape.blockY(),
                        shape.blockZ(),
                        sharedBytes,
                        stream,
                        table,
                        0);
        if (status != Cuda.CUDA_SUCCESS) {
            throw failure(status);
        }
    }

    private void adopt(Geometry shape) {
        int longest = Math.max(shape.grid(1), shape.grid(2));
        if (longest > MAX_GRID) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a CUDA grid has at most " + MAX_GRID + " blocks on its axes y and z, not " + longest,
                    "put the longest axis first, or use larger blocks");
        }
        gridX = shape.grid(0);
        gridY = shape.grid(1);
        gridZ = shape.grid(2);
        geometry = shape;
    }

    /** A kernel must ask for more than 48 KiB. */
    private void allow(int sharedBytes) {
        int status = CudaFacts.cuFuncSetAttribute(
                function, CudaFacts.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, sharedBytes);
        if (status != Cuda.CUDA_SUCCESS) {
            throw failure(status);
        }
        allowedShared = sharedBytes;
    }

    private static GlebaError failure(int status) {
        return switch (status) {
            case CudaLoading.CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE ->
                new GlebaError(
                        ErrorKind.VALUE,
                        "the kernel synchronises its grid, and the device cannot run that many blocks at once",
                        "launch fewer blocks, and loop over the data in the kernel");
            case CudaLoading.CUDA_ERROR_INVALID_CLUSTER_SIZE ->
                new GlebaError(ErrorKind.VALUE, "the grid is not made of whole clusters of the kernel's blocks");
            case CudaLoading.CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, CudaFacts.CUDA_ERROR_INVALID_VALUE ->
                new GlebaError(
                        ErrorKind.VALUE, "the device cannot run the kernel with that block, grid and shared memory");
            default -> CudaStatus.error(status, "launch a kernel");
        };
    }
}
