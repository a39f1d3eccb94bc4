package org.gleba.language.device;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Device;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Exchange;
import org.gleba.interop.gpu.LentMemory;
import org.gleba.interop.gpu.ManagedTensor;
import org.gleba.interop.gpu.Stream;
import org.gleba.language.values.Errors;
import org.gleba.language.values.HostFunctions;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Values;

/**
 * What a host's layer needs to share memory with other libraries of its process. The unlisted function {@code exchange}
 * makes one, so scripts cannot. All of it needs native access.
 */
final class HostExchange extends HostFunctions {
    private final Session session;
    private final ArrayOwners owners;
    /** Of the primary contexts, by their devices' ids. */
    private final Map<String, Exchange> primaries = new ConcurrentHashMap<>();
    /** Also those of closed contexts, while another library has their memory. */
    private final Set<Exchange> exchanges = ConcurrentHashMap.newKeySet();

    /** {@code counted} is the function by which the host calls an operation, and gets a result with a hold. */
    HostExchange(Session session, Object counted) {
        session.requireNativeAccess("sharing memory with another library");
        this.session = session;
        owners = new ArrayOwners();
        exactly(0, "signals", _ -> owners.signalsAddress());
        atLeast(6, "describe", ArrayDescription::of);
        exactly(3, "adopt", a -> call(a[0]).adopt(as(ArrayDescription.class, a[1]), integer(a[2])))
                .holdingResult();
        atLeast(2, "sharing", a -> call(a[0]).run(counted, a, 1)).holdingResult();
        exactly(1, "is_kept", a -> owners.isKept(integer(a[0])));
        exactly(0, "next_released", _ -> owners.nextReleased());
        exactly(1, "place", a -> placeOf(as(BufferValue.class, a[0]).buffer())).borrowing();
        exactly(6, "lend", this::lend).borrowing();
        exactly(0, "collect", _ -> collect());
    }

    private SharedCall call(Object owner) {
        return new SharedCall(this, session, owners.new Owner(integer(owner)));
    }

    /** A kind alone means the current device, if it is of that kind. The cpu's memory suits any of its contexts. */
    Exchange exchangeFor(String id) {
        Exchange known = primaries.get(id);
        if (known != null) {
            return known;
        }
        if (id.equals("cpu")) {
            Stream entered = session.entered();
            return entered != null && entered.context().device().kind().equals(id)
                    ? exchangeOf(entered.context())
                    : exchangeFor("cpu:0");
        }
        Device device = id.indexOf(':') < 0 && session.device().kind().equals(id)
                ? session.device()
                : session.devices().find(id);
        Exchange exchange = exchangeOf(device.primaryContext());
        if (id.equals(device.id())) {
            primaries.put(id, exchange);
        }
        return exchange;
    }

    private Exchange exchangeOf(DeviceContext context) {
        Exchange exchange = Exchange.of(context);
        if (exchanges.add(exchange)) {
            exchanges.removeIf(other -> !other.takeBack());
        }
        return exchange;
    }

    /** DLPack's device type in the low byte, and above it the device's number. */
    private static long placeOf(Buffer buffer) {
        int type = ManagedTensor.deviceTypeOf(buffer);
        String id = buffer.context().device().id();
        return Long.parseLong(id.substring(id.indexOf(':') + 1)) << Byte.SIZE | type;
    }

    /** From the buffer, the stream, and the parts of a {@link ManagedTensor.Form}. */
    private Object lend(Object[] arguments) {
        Buffer buffer = as(BufferValue.class, arguments[0]).buffer();
        exchangeOf(buffer.context());
        ManagedTensor.Form form = new ManagedTensor.Form(
                Values.truth(arguments[2]),
                (int) integer(arguments[3]),
                (int) integer(arguments[4]),
                Values.truth(arguments[5]));
        return LentMemory.lend(buffer, integer(arguments[1]), form);
    }

    private Object collect() {
        exchanges.removeIf(exchange -> !exchange.takeBack());
        exchanges.forEach(Exchange::collect);
        return Nil.VALUE;
    }

    static long integer(Object value) {
        if (value instanceof Long number) {
            return number;
        }
        throw Errors.value(
                "an array's address, sizes, strides and stream are ints of 64 bits, not " + Printer.brief(value));
    }

    private static <T> T as(Class<T> type, Object value) {
        if (!type.isInstance(value)) {
            throw Errors.type("cannot share " + Values.describe(value));
        }
        return type.cast(value);
    }
}
