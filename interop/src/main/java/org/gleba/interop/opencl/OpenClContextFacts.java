package org.gleba.interop.opencl;

import java.util.Map;
import org.gleba.interop.backend.ContextFacts;
import org.gleba.interop.backend.Limit;
import org.gleba.interop.opencl.bindings.OpenClFacts;

/** The little that OpenCL tells of a context, none of which can be changed. */
record OpenClContextFacts(OpenClDevice device) implements ContextFacts {
    /** OpenCL does not tell what other processes hold. */
    @Override
    public long freeMemory() {
        return device.info().memory() - device.allocated().get();
    }

    @Override
    public Map<Limit, Long> limits() {
        Info query = Info.device(device.handle());
        return Map.of(Limit.PRINTF_BUFFER, query.number(OpenClFacts.CL_DEVICE_PRINTF_BUFFER_SIZE));
    }
}
