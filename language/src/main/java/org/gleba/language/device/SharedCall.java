package org.gleba.language.device;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gleba.interop.backend.DriverNeighbours;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Exchange;
import org.gleba.interop.gpu.Visit;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Values;

/** One operation of a host's on other libraries' arrays, which are buffers meanwhile, or for longer if it keeps them. */
final class SharedCall {
    private final HostExchange host;
    private final Session session;
    private final ArrayOwners.Owner owner;
    private final List<Visit> visits = new ArrayList<>(1);
    private final List<BufferValue> buffers = new ArrayList<>();

    SharedCall(HostExchange host, Session session, ArrayOwners.Owner owner) {
        this.host = host;
        this.session = session;
        this.owner = owner;
    }

    /** A buffer with a hold for the host. Gleba's work on it comes after the library's so far. */
    Object adopt(ArrayDescription array, long address) {
        try {
            BufferValue buffer = borrow(array, address);
            Lease.hold(buffer);
            return buffer;
        } finally {
            finish();
        }
    }

    /** {@code given} has an operation and its arguments from {@code start} on. An array's address follows its description. */
    Object run(Object counted, Object[] given, int start) {
        Object[] values = new Object[given.length - start];
        int count = 0;
        try {
            for (int i = start; i < given.length; i++) {
                values[count++] = given[i] instanceof ArrayDescription array && i + 1 < given.length
                        ? borrow(array, HostExchange.integer(given[++i]))
                        : given[i];
            }
            Object[] arguments = Arrays.copyOf(values, count);
            Object result = callInOrder(counted, arguments);
            for (Visit visit : visits) {
                visit.raiseKnownFaults();
            }
            return result;
        } finally {
            finish();
        }
    }

    private Object callInOrder(Object counted, Object[] arguments) {
        Visit first = visits.isEmpty() ? null : visits.getFirst();
        Runnable leave = first != null
                        && first.isAside()
                        && session.isOnDefault(first.stream().context())
                ? session.enter(first.stream())
                : null;
        try {
            return Values.call(counted, arguments);
        } finally {
            if (leave != null) {
                leave.run();
            }
        }
    }

    private BufferValue borrow(ArrayDescription array, long address) {
        Exchange exchange = host.exchangeFor(array.device);
        MemoryKind kind = MemoryKind.DEVICE;
        long reached = address;
        if (!array.trusted) {
            DriverNeighbours.Location location = exchange.locate(address, array.layout);
            kind = location.kind();
            reached = location.address();
            if (kind == MemoryKind.DEVICE && location.device() >= 0) {
                exchange = host.exchangeFor(exchange.context().device().kind() + ":" + location.device());
            }
        }
        Visit visit = visitFor(exchange, array.stream);
        Buffer buffer;
        owner.hold();
        try {
            buffer = visit.borrow(reached, array.layout, kind, owner::drop);
        } catch (GlebaError refusal) {
            owner.drop();
            throw refusal;
        }
        BufferValue value = BufferValue.fresh(session, buffer);
        Lease.hold(value);
        buffers.add(value);
        return value;
    }

    private Visit visitFor(Exchange exchange, long stream) {
        for (Visit visit : visits) {
            if (visit.isFor(exchange, stream)) {
                return visit;
            }
        }
        visits.add(new Visit(exchange, stream));
        return visits.getLast();
    }

    private void finish() {
        try {
            for (Visit visit : visits) {
                visit.end();
            }
            for (BufferValue buffer : buffers) {
                Lease.drop(buffer);
            }
            for (Visit visit : visits) {
                visit.keepOpenBuffers();
            }
        } finally {
            owner.endCall();
        }
    }
}
