package org.gleba.interop.opencl;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.LinkedHashMap;
import java.util.Map;
import org.gleba.interop.backend.Attribute;
import org.gleba.interop.backend.Identities;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.gleba.interop.opencl.bindings.OpenClFacts;

/** Every attribute of an OpenCL device. One of a version or an extension that it lacks is left out. */
final class OpenClDetails {
    private OpenClDetails() {}

    static Map<String, Object> of(Info device) {
        Map<String, Object> details = new LinkedHashMap<>();
        String extensions = device.text(OpenCl.CL_DEVICE_EXTENSIONS);
        try (Arena arena = Arena.ofConfined()) {
            if (extensions.contains("cl_khr_pci_bus_info") && device.has(OpenClFacts.CL_DEVICE_PCI_BUS_INFO_KHR)) {
                int[] parts = device.bytes(OpenClFacts.CL_DEVICE_PCI_BUS_INFO_KHR, arena)
                        .asSlice(0, 4 * Integer.BYTES)
                        .toArray(ValueLayout.JAVA_INT);
                details.put(Identities.PCI_ADDRESS, Identities.pciAddress(parts[0], parts[1], parts[2], parts[3]));
            }
            if (extensions.contains("cl_khr_device_uuid") && device.has(OpenClFacts.CL_DEVICE_UUID_KHR)) {
                MemorySegment uuid = device.bytes(OpenClFacts.CL_DEVICE_UUID_KHR, arena);
                details.put(Identities.UNIQUE_ID, Identities.uuid(uuid));
            }
        }
        for (Attribute attribute : Attribute.tableOf("opencl")) {
            int code = attribute.code();
            if (device.has(code)) {
                boolean isText = attribute.kind() == Attribute.Kind.TEXT;
                details.put(attribute.name(), isText ? device.text(code) : attribute.valueOf(device.number(code)));
            }
        }
        return details;
    }
}
