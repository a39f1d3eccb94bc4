package org.gleba.interop.cuda;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.Map;
import org.gleba.interop.backend.Attribute;
import org.gleba.interop.backend.Identities;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.cuda.bindings.CudaFacts;
import org.gleba.interop.loader.Slots;

/** Every attribute of a GPU. One that the driver refuses is newer than it is, and is left out. */
final class CudaDetails {
    private static final int ADDRESS_BYTES = 32;

    private CudaDetails() {}

    static Map<String, Object> of(int device) {
        Map<String, Object> details = new LinkedHashMap<>();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(ADDRESS_BYTES + 1);
            if (CudaFacts.cuDeviceGetPCIBusId(text.address(), ADDRESS_BYTES, device) == Cuda.CUDA_SUCCESS) {
                String address = Identities.pciAddress(text.getString(0));
                if (address != null) {
                    details.put(Identities.PCI_ADDRESS, address);
                }
            }
            MemorySegment uuid = arena.allocate(Identities.UUID_BYTES);
            if (CudaFacts.cuDeviceGetUuid_v2(uuid.address(), device) == Cuda.CUDA_SUCCESS) {
                details.put(Identities.UNIQUE_ID, Identities.uuid(uuid));
            }
            Slots out = new Slots(arena, 1);
            for (Attribute attribute : Attribute.tableOf("cuda")) {
                if (Cuda.cuDeviceGetAttribute(out.address(0), attribute.code(), device) == Cuda.CUDA_SUCCESS) {
                    details.put(attribute.name(), attribute.valueOf(out.getInt(0)));
                }
            }
        }
        return details;
    }
}
