package org.gleba.python;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * C functions that take a message where it lies, and so cost half of what a call through JPype does. They give 0 for
 * nil, and otherwise a number whose two low bits say what the rest is.
 */
public final class Shortcut {
    private static final int KIND_BITS = 2;
    private static final int BUFFER = 1;
    private static final int INT = 2;
    /** For {@link #fetch}. */
    private static final int TICKET = 3;

    private static final int LONGEST_MESSAGE = Integer.MAX_VALUE - 16;

    private final Session session;
    private final AtomicLong tickets = new AtomicLong();
    /** Replies, and what calls threw. */
    private final Map<Long, Object> waiting = new ConcurrentHashMap<>();

    Shortcut(Session session) {
        this.session = session;
    }

    /** The address of a function for Python's main thread, or of one for the others. */
    public long address(boolean forMainThread) throws ReflectiveOperationException {
        MethodHandle call =
                MethodHandles.lookup().bind(this, "call", MethodType.methodType(long.class, long.class, boolean.class));
        FunctionDescriptor type = FunctionDescriptor.of(ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG);
        return Linker.nativeLinker()
                .upcallStub(MethodHandles.insertArguments(call, 1, forMainThread), type, Arena.global())
                .address();
    }

    /** Gives the reply, or throws what the call threw. */
    public byte[] fetch(long ticket) throws Throwable {
        Object outcome = Objects.requireNonNull(waiting.remove(ticket));
        if (outcome instanceof Throwable thrown) {
            throw thrown;
        }
        return (byte[]) outcome;
    }

    /** Whatever left an upcall would end the process. */
    long call(long address, boolean onMainThread) {
        try {
            ByteBuffer message = MemorySegment.ofAddress(address)
                    .reinterpret(LONGEST_MESSAGE)
                    .asByteBuffer();
            byte[] reply = session.call(message, onMainThread);
            return reply == null ? 0 : shorten(reply);
        } catch (Throwable thrown) {
            return ticketFor(thrown);
        }
    }

    private long shorten(byte[] reply) {
        if (reply.length == 1 + Long.BYTES && (reply[0] == Tags.BUFFER || reply[0] == Tags.INT)) {
            long number = ByteBuffer.wrap(reply).order(ByteOrder.LITTLE_ENDIAN).getLong(1);
            if ((number << KIND_BITS) >> KIND_BITS == number) {
                return (number << KIND_BITS) | (reply[0] == Tags.BUFFER ? BUFFER : INT);
            }
        }
        return ticketFor(reply);
    }

    private long ticketFor(Object outcome) {
        long ticket = tickets.incrementAndGet();
        waiting.put(ticket, outcome);
        return (ticket << KIND_BITS) | TICKET;
    }
}
