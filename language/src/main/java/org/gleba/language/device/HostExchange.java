package org.gleba.language.device;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Device;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Exchange;
import org.gleba.interop.gpu.LentMemory;
import org.gleba.interop.gpu.ManagedTensor;
import org.gleba.interop.gpu.Stream;
import org.gleba.language.values.Errors;
import org.gleba.language.values.ExactFunction;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/**
 * What a host's layer needs to share memory with other libraries of its process. The unlisted function {@code exchange}
 * makes one, so scripts cannot. All of it needs native access.
 */
final class HostExchange extends GlebaValue {
    private final Session session;
    private final ArrayOwners owners;
    private final Map<String, ExactFunction> functions = new LinkedHashMap<>();
    /** Of the primary contexts, by their devices' ids. */
    private final Map<String, Exchange> primaries = new ConcurrentHashMap<>();
    /** Also those of closed contexts, while another library has their memory. */
    private final Set<Exchange> exchanges = ConcurrentHashMap.newKeySet();

    /** {@code counted} is the function by which the host calls an operation, and gets a result with a hold. */
    HostExchange(Session session, Object counted) {
        session.requireNativeAccess("sharing memory with another library");
        this.session = session;
        owners = new ArrayOwners();
        define("signals", 0, false, _ -> owners.signalsAddress());
        define("describe", 6, true, ArrayDescription::of);
        define("adopt", 3, false, a -> call(a[0]).adopt(as(ArrayDescription.class, a[1]), integer(a[2])))
                .holdingResult();
        define("sharing", 2, true, a -> call(a[0]).run(counted, a, 1)).holdingResult();
        define("is_kept", 1, false, a -> owners.isKept(integer(a[0])));
        define("next_released", 0, false, _ -> owners.nextReleased());
        define("place", 1, false, a -> placeOf(as(BufferValue.class, a[0]).buffer()))
                .borrowing();
        define("lend", 6, false, this::lend).borrowing();
        define("collect", 0, false, _ -> collect());
    }

    private ExactFunction define(String name, int count, boolean takesMore, Function<Object[], Object> body) {
        ExactFunction function = new ExactFunction(name, count, takesMore, body);
        functions.put(name, function);
        return function;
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

    @Override
    public String typeName() {
        return "namespace";
    }

    @Override
    public @Nullable Object member(String name) {
        return functions.get(name);
    }

    @Override
    public List<String> memberNames() {
        return List.copyOf(functions.keySet());
    }

    @Override
    public boolean storesMembers() {
        return true;
    }
}
