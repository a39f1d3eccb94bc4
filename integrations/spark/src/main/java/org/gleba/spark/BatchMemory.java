package org.gleba.spark;

import java.util.ArrayList;
import java.util.List;
import org.gleba.embed.DeviceBuffer;
import org.gleba.embed.Gleba;
import org.graalvm.polyglot.Value;

/** Frees an interpreter's buffers batch by batch. Left to the collector, they would grow with the partition. */
final class BatchMemory {
    /** How much may be waiting for the collector before a task asks for a collection. */
    private static final long ALLOWANCE = 64L << 20;

    private final Gleba gleba;
    private final Value support;
    private final Value context;
    private final List<Value> buffers = new ArrayList<>();
    private long earlierAllocations;
    /** The bytes that the script keeps between batches, as far as is known. */
    private long kept;

    /** What the context holds so far is the script's own. */
    BatchMemory(Gleba gleba, Value support, Value context) {
        this.gleba = gleba;
        this.support = support;
        this.context = context;
        kept = used();
    }

    /** Ends the batch before. */
    void beginBatch() {
        free(Math.max(ALLOWANCE, kept));
        earlierAllocations = context.getMember("stats").getMember("allocations").asLong();
    }

    Value upload(Object array) {
        Value buffer = gleba.buffer(array).value();
        buffers.add(buffer);
        return buffer;
    }

    /** The buffer's memory goes with the batch, unless it is older than that. */
    DeviceBuffer adopt(Value buffer) {
        buffers.add(buffer);
        return gleba.asBuffer(buffer);
    }

    /** Gives the driver back all that the script does not keep. */
    void endTask() {
        free(0);
        support.invokeMember("trim_closed");
    }

    private void free(long allowance) {
        for (Value buffer : buffers) {
            support.invokeMember("release", buffer, earlierAllocations);
        }
        buffers.clear();
        if (used() > kept + allowance) {
            // Only a collection tells what the script's lists and maps still hold.
            context.invokeMember("trim");
            kept = used();
        } else {
            kept = Math.min(kept, used());
        }
    }

    private long used() {
        return context.getMember("memory").getMember("used").asLong();
    }
}
