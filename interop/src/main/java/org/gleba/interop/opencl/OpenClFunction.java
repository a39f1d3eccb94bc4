package org.gleba.interop.opencl;

import static org.gleba.interop.opencl.OpenClStatus.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gleba.interop.backend.DriverFunction;
import org.gleba.interop.backend.KernelFacts;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.backend.PointerArgument;
import org.gleba.interop.backend.StagedArguments;
import org.gleba.interop.backend.VariableUse;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ForeignParameter;
import org.gleba.interop.foreign.ForeignType;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.gleba.interop.opencl.bindings.OpenClFacts;
import org.gleba.interop.opencl.bindings.OpenClModules;
import org.jspecify.annotations.Nullable;

/** A kernel of an {@link OpenClModule}. */
final class OpenClFunction implements DriverFunction {
    /** A build is of the kernel itself or of its wrapper, with any number of registers or with few. */
    private static final int WRAPPED = 1;

    private static final int FEW_REGISTERS = 2;
    /** Only the start of a buffer has this alignment. */
    private static final long NO_SUB_BUFFERS = 1L << 62;

    private final OpenClContext context;
    private final OpenClDevice device;
    private final OpenClModule module;
    private final BuiltModule.Entry entry;
    private final List<ForeignType> types = new ArrayList<>();
    private final PointerArgument[] pointers;
    private final int[] localWords;
    private final long[] wrappedWords;
    private final @Nullable BoundKernel[] builds = new BoundKernel[(WRAPPED | FEW_REGISTERS) + 1];

    private final long alignment;
    private final long maxConstant;
    private final long declaredLocal;
    private final int claimedBlock;
    private final int maxBlock;
    private final KernelFacts facts;
    private boolean wrappable;
    /** The smallest block that NVIDIA's driver has refused for want of registers. */
    private int refusedBlock = Integer.MAX_VALUE;

    OpenClFunction(OpenClContext context, OpenClModule module, BuiltModule.Entry entry) {
        this.context = context;
        this.module = module;
        this.entry = entry;
        device = context.device();
        List<PointerArgument> found = new ArrayList<>();
        int[] locals = new int[entry.parameters().size()];
        int localCount = 0;
        int word = 0;
        for (ForeignParameter parameter : entry.parameters()) {
            types.add(parameter.type());
            if (parameter.type() instanceof ForeignType.Pointer pointer) {
                String name = parameter.name() == null ? "parameter " + types.size() : "'" + parameter.name() + "'";
                found.add(new PointerArgument(name, pointer, word));
            } else if (parameter.type() instanceof ForeignType.Local) {
                locals[localCount++] = word;
            }
            word += parameter.type().words();
        }
        pointers = found.toArray(new PointerArgument[0]);
        localWords = Arrays.copyOf(locals, localCount);
        wrappedWords = new long[word + pointers.length];

        Info limits = Info.device(device.handle());
        // NVIDIA's driver crashes when it releases sub-buffers that overlap.
        alignment = device.isNvidia()
                ? NO_SUB_BUFFERS
                : Math.max(1, limits.number(OpenClModules.CL_DEVICE_MEM_BASE_ADDR_ALIGN) / Byte.SIZE);
        maxConstant = limits.number(OpenClModules.CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
        long kernel = module.kernel(entry.symbol());
        builds[0] = new BoundKernel(context, kernel, types);
        Info info = Info.kernel(kernel, device.handle());
        declaredLocal = info.number(OpenClFacts.CL_KERNEL_LOCAL_MEM_SIZE);
        claimedBlock = (int) info.number(OpenCl.CL_KERNEL_WORK_GROUP_SIZE);
        // NVIDIA's driver gives 256 for every kernel, though larger blocks run wherever the registers suffice.
        maxBlock = device.isNvidia() ? device.info().target().maxBlock() : claimedBlock;
        facts = new OpenClKernelFacts(device, kernel, maxBlock);
        // Calling a kernel that declares local memory is left to each driver: PoCL shares it between blocks.
        wrappable = declaredLocal == 0 || device.isNvidia();
    }

    @Override
    public List<ForeignParameter> parameters() {
        return entry.parameters();
    }

    @Override
    public int maxBlock() {
        return maxBlock;
    }

    @Override
    public List<Integer> requiredBlock() {
        return entry.requiredBlock();
    }

    @Override
    public long maxDynamicShared() {
        return Math.max(0, device.info().target().sharedBytes() - declaredLocal);
    }

    @Override
    public VariableUse variableUse() {
        return module.hasVariables() ? VariableUse.WRITES : VariableUse.NONE;
    }

    @Override
    public boolean prints() {
        return entry.prints();
    }

    @Override
    public KernelFacts facts() {
        return facts;
    }

    @Override
    public void launch(long stream, Geometry geometry, int axes, int sharedBytes, long[] words) {
        launchFrom(null, stream, geometry, axes, words);
    }

    @Override
    public boolean launchFrom(long @Nullable [] origin, long stream, Geometry geometry, int axes, long[] words) {
        checkLocalMemory(words);
        boolean misaligned = false;
        PointerArgument oversized = null;
        for (PointerArgument pointer : pointers) {
            misaligned |= pointer.isMisaligned(words, alignment);
            if (pointer.type().constant() && pointer.bytes(words) > maxConstant) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "the buffer for " + pointer.name() + " of " + entry.name() + " has " + pointer.bytes(words)
                                + " bytes, but this device allows " + maxConstant + " in constant memory",
                        "declare the parameter 'global const'");
            }
            if (alignment == NO_SUB_BUFFERS && isPartOfTooMuch(pointer, words)) {
                oversized = pointer;
            }
        }
        if (oversized != null) {
            launchWithCopyOf(oversized, origin, stream, geometry, axes, words);
        } else if (!misaligned) {
            run(0, origin, stream, geometry, axes, words);
        } else if (hasWrapper()) {
            System.arraycopy(words, 0, wrappedWords, 0, wrappedWords.length - pointers.length);
            OffsetWrapper.moveOffsets(pointers, alignment, wrappedWords);
            run(WRAPPED, origin, stream, geometry, axes, wrappedWords);
        } else {
            try (StagedArguments staged = new StagedArguments(context, stream, words)) {
                run(0, origin, stream, geometry, axes, staged.copyIn(pointers, alignment));
                staged.copyBack();
            }
        }
        return true;
    }

    private boolean isPartOfTooMuch(PointerArgument pointer, long[] words) {
        return pointer.type().constant()
                && pointer.bytes(words) != 0
                && context.sizeOf(pointer.memory(words)) > maxConstant;
    }

    /** The driver keeps the copy until the launch is done. */
    private void launchWithCopyOf(
            PointerArgument constant,
            long @Nullable [] origin,
            long stream,
            Geometry geometry,
            int axes,
            long[] words) {
        long bytes = constant.bytes(words);
        long copy = context.allocate(bytes, MemoryKind.DEVICE);
        try {
            context.copy(stream, copy, 0, constant.memory(words), constant.offset(words), bytes);
            long[] changed = words.clone();
            constant.set(changed, copy, 0, bytes);
            launchFrom(origin, stream, geometry, axes, changed);
        } finally {
            context.free(copy, MemoryKind.DEVICE);
        }
    }

    /** PoCL ends the process if there is too little. */
    private void checkLocalMemory(long[] words) {
        long limit = device.info().target().sharedBytes();
        long needed = declaredLocal;
        for (int word : localWords) {
            needed += Math.min(words[word], Long.MAX_VALUE / (localWords.length + 1));
        }
        if (needed > limit) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    entry.name() + " needs " + needed + " bytes of local memory, but this device has " + limit);
        }
    }

    private boolean hasWrapper() {
        if (wrappable && builds[WRAPPED] == null) {
            // PoCL 5 says of every kernel that it declares no local memory.
            wrappable = !(device.isPocl() && module.mayDeclareLocalMemory(entry.name())) && build(WRAPPED) != null;
        }
        return wrappable;
    }

    private void run(int form, long @Nullable [] origin, long stream, Geometry geometry, int axes, long[] words) {
        int block = geometry.threadsPerBlock();
        BoundKernel kernel = build(block >= refusedBlock ? form | FEW_REGISTERS : form);
        int status = kernel == null
                ? OpenCl.CL_INVALID_WORK_GROUP_SIZE
                : kernel.enqueue(origin, stream, geometry, axes, words);
        boolean tooLarge = status == OpenCl.CL_INVALID_WORK_GROUP_SIZE
                || (status == OpenCl.CL_OUT_OF_RESOURCES && block > claimedBlock);
        if (tooLarge && device.isNvidia() && block > claimedBlock && block < refusedBlock) {
            refusedBlock = block;
            run(form, origin, stream, geometry, axes, words);
        } else if (tooLarge) {
            throw new GlebaError(
                    ErrorKind.VALUE, "the driver cannot run " + entry.name() + " in blocks of " + block + " threads");
        } else if (device.isPocl() || device.isNvidia()) {
            // These start work without a flush.
            check(status, BoundKernel.ACTION);
        } else {
            OpenClContext.submit(status, stream, BoundKernel.ACTION);
        }
    }

    /** Null if the compiler refuses. */
    private @Nullable BoundKernel build(int form) {
        if (builds[form] == null) {
            boolean wrapped = (form & WRAPPED) != 0;
            long kernel = module.variant(
                    wrapped ? OffsetWrapper.text(entry) : "",
                    (form & FEW_REGISTERS) != 0 ? OpenClKernel.FEW_REGISTERS : "",
                    wrapped ? OffsetWrapper.SYMBOL : entry.symbol());
            if (kernel != 0) {
                builds[form] =
                        new BoundKernel(context, kernel, wrapped ? OffsetWrapper.types(types, pointers.length) : types);
            }
        }
        return builds[form];
    }

    void close() {
        for (BoundKernel build : builds) {
            if (build != null) {
                build.close();
            }
        }
    }
}
