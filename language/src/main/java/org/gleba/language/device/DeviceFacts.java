package org.gleba.language.device;

import java.util.Map;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.gpu.Device;
import org.gleba.language.values.MapValue;

/** What drivers tell, as maps for scripts. */
final class DeviceFacts {
    private DeviceFacts() {}

    /** The library reads the first few for many an operation, so the driver is asked for the rest only on demand. */
    static MapValue attributes(Device device) {
        DeviceInfo info = device.info();
        MapValue attributes = new MapValue()
                .put("gpu", info.gpu())
                .put("compute_units", (long) info.computeUnits())
                .put("max_block", (long) info.target().maxBlock())
                .put("shared_memory", (long) info.target().sharedBytes())
                .put("warp_size", (long) info.target().warpSize())
                .put("max_buffer", info.maxAllocation());
        info.attributes().forEach(attributes::put);
        return attributes.followedBy(device::details);
    }

    static MapValue toMap(Map<?, ?> facts) {
        MapValue map = new MapValue();
        facts.forEach((name, value) -> map.put(name.toString(), value));
        return map;
    }
}
