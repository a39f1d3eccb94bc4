package org.gleba.interop.ir.emit;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayDeque;
import java.util.Deque;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.backend.MemoryKind;

/** A context with one stream, and buffers of 64-bit words that last until it is closed. */
public final class Bench implements AutoCloseable {
    public final DriverContext context;
    public final long stream;
    private final Deque<Long> buffers = new ArrayDeque<>();

    public Bench(DriverDevice device) {
        context = device.open(true);
        stream = context.createStream();
    }

    public long buffer(long... words) {
        long bytes = (long) words.length * Long.BYTES;
        buffers.push(context.allocate(bytes, MemoryKind.DEVICE));
        MemorySegment staging = context.allocateStaging(bytes).copyFrom(MemorySegment.ofArray(words));
        context.upload(stream, buffers.peek(), 0, staging);
        finish();
        context.freeStaging(staging);
        return buffers.peek();
    }

    public long[] read(long buffer, int count) {
        MemorySegment staging = context.allocateStaging((long) count * Long.BYTES);
        context.download(stream, buffer, 0, staging);
        finish();
        long[] words = staging.toArray(ValueLayout.JAVA_LONG);
        context.freeStaging(staging);
        return words;
    }

    public void finish() {
        long event = context.record(stream, false);
        context.awaitEvent(event);
        context.destroyEvent(event);
    }

    @Override
    public void close() {
        finish();
        buffers.forEach(buffer -> context.free(buffer, MemoryKind.DEVICE));
        context.destroyStream(stream);
        context.close();
    }
}
