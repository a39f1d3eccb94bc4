package org.gleba.interop.gpu;

import java.util.LinkedHashMap;
import java.util.Map;

/** What is known of the memory behind a buffer. */
public final class BufferFacts {
    private BufferFacts() {}

    /** Under snake_case names: longs, booleans and strings. */
    public static Map<String, Object> of(Buffer buffer) {
        DeviceContext context = buffer.context();
        buffer.requireOpen();
        context.enter();
        try {
            buffer.requireOpen();
            Allocation allocation = buffer.allocation;
            Block block = allocation.block;
            Map<String, Object> facts = new LinkedHashMap<>();
            facts.put("memory", allocation.kind.label());
            facts.put(
                    "on_host",
                    allocation.kind.isPageLocked() || !context.device().info().gpu());
            facts.put("registered", block != null && block.registration != null && block.registration.isHeld());
            facts.put("shared", block != null && block.shared);
            facts.put("contiguous", buffer.isContiguous());
            facts.put("allocation_size", allocation.bytes);
            facts.put("offset", buffer.size() == 0 ? 0 : buffer.offset - allocation.start);
            if (block != null && buffer.size() > 0) {
                facts.putAll(context.driver.memory().attributes(buffer.openBlock().handle, buffer.offset));
            }
            return facts;
        } finally {
            context.exit();
        }
    }
}
