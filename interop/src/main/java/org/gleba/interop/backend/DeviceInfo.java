package org.gleba.interop.backend;

import java.util.List;
import java.util.SequencedMap;
import org.gleba.interop.ir.Target;

/**
 * What is fixed about a device.
 *
 * @param memory in bytes, as is {@code maxAllocation}
 * @param maxBlockShape the most threads of a block on each of the three axes
 * @param attributes further facts for the user, under snake_case names: longs, booleans and strings
 */
public record DeviceInfo(
        String name,
        boolean gpu,
        long memory,
        long maxAllocation,
        int computeUnits,
        List<Integer> maxBlockShape,
        Target target,
        SequencedMap<String, Object> attributes) {}
