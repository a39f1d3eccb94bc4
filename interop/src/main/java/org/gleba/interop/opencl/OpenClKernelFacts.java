package org.gleba.interop.opencl;

import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.gleba.interop.backend.KernelFacts;
import org.gleba.interop.ir.Target;
import org.gleba.interop.opencl.bindings.OpenClFacts;
import org.jspecify.annotations.Nullable;

/** What the driver tells of a {@code cl_kernel}. */
final class OpenClKernelFacts implements KernelFacts {
    private static final int USUAL_BLOCK = 256;

    private final Target target;
    private final Info query;
    private final int maxBlock;
    private final long sharedBytes;

    /** No local argument of the kernel has been set yet, for the driver would count it in. */
    OpenClKernelFacts(OpenClDevice device, long kernel, int maxBlock) {
        target = device.info().target();
        query = Info.kernel(kernel, device.handle());
        this.maxBlock = maxBlock;
        sharedBytes = query.number(OpenClFacts.CL_KERNEL_LOCAL_MEM_SIZE);
    }

    @Override
    public SequencedMap<String, Object> attributes() {
        SequencedMap<String, Object> attributes = new LinkedHashMap<>();
        attributes.put(MAX_BLOCK, (long) maxBlock);
        attributes.put(BLOCK_MULTIPLE, blockMultiple());
        attributes.put(SHARED_MEMORY, sharedBytes);
        attributes.put(MAX_DYNAMIC_SHARED, Math.max(0, target.sharedBytes() - sharedBytes));
        attributes.put(PRIVATE_MEMORY, query.number(OpenClFacts.CL_KERNEL_PRIVATE_MEM_SIZE));
        return attributes;
    }

    private long blockMultiple() {
        return Math.max(1, query.number(OpenClFacts.CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE));
    }

    @Override
    public int suggestedBlock(int dynamicBytes) {
        try (Arena arena = Arena.ofConfined()) {
            long[] required = query.bytes(OpenClFacts.CL_KERNEL_COMPILE_WORK_GROUP_SIZE, arena)
                    .asSlice(0, 3 * Long.BYTES)
                    .toArray(ValueLayout.JAVA_LONG);
            if (required[0] > 0) {
                return (int) (required[0] * required[1] * required[2]);
            }
        }
        int most = Math.min(maxBlock, USUAL_BLOCK);
        long multiple = blockMultiple();
        return multiple > most ? most : (int) (most - most % multiple);
    }

    /** OpenCL has no way to ask a GPU. */
    @Override
    public @Nullable Occupancy occupancy(int block, int dynamicBytes) {
        return target.cpuLike() ? Occupancy.OF_A_CORE : null;
    }
}
