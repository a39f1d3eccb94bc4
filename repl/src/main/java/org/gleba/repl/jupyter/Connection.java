package org.gleba.repl.jupyter;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.zeromq.SocketType;
import org.zeromq.ZMQ;
import org.zeromq.ZMQException;

/** What a connection file says: where to listen, and how messages are signed. */
final class Connection {
    private static final int LAST_PORT = 65_535;
    private static final long MOST_FRAME_BYTES = 128L << 20;
    private static final int MOST_QUEUED = 10_000;
    private static final int LINGER_MILLIS = 1000;

    /** How long a receive waits, and so how soon a loop sees that the kernel is stopping. */
    private static final int PATIENCE_MILLIS = 200;

    enum Channel {
        SHELL,
        CONTROL,
        STDIN,
        IOPUB,
        HB
    }

    final Signer signer;
    private final String host;
    private final Map<Channel, Integer> ports = new EnumMap<>(Channel.class);

    private Connection(Fields file) {
        String transport = file.text("transport", "tcp");
        if (!transport.equals("tcp")) {
            throw new BadMessage("its transport is '" + transport + "', and only tcp is supported");
        }
        host = file.text("ip");
        signer = new Signer(file.text("signature_scheme", "hmac-sha256"), file.text("key"));
        for (Channel channel : Channel.values()) {
            String key = channel.name().toLowerCase(Locale.ROOT) + "_port";
            int port = file.number(key, 0);
            if (port < 1 || port > LAST_PORT) {
                throw new BadMessage("its '" + key + "' is not a port");
            }
            ports.put(channel, port);
        }
    }

    static Connection parse(String text) {
        try {
            return new Connection(Fields.parse(text));
        } catch (BadMessage wrong) {
            throw new JupyterError(
                    "cannot use the connection file: " + wrong.getMessage(),
                    "Jupyter writes that file and starts the kernel itself, after `gleba jupyter install`");
        }
    }

    ZMQ.Socket bind(ZMQ.Context sockets, Channel channel) {
        boolean ipv6 = host.contains(":");
        String address = "tcp://" + (ipv6 && !host.startsWith("[") ? "[" + host + "]" : host) + ":"
                + Objects.requireNonNull(ports.get(channel));
        ZMQ.Socket socket = sockets.socket(channel == Channel.IOPUB ? SocketType.PUB : SocketType.ROUTER);
        socket.setIPv6(ipv6);
        socket.setLinger(LINGER_MILLIS);
        socket.setSndHWM(MOST_QUEUED);
        socket.setMaxMsgSize(MOST_FRAME_BYTES);
        socket.setReceiveTimeOut(PATIENCE_MILLIS);
        if (channel != Channel.IOPUB) {
            // A front end that connects again keeps its identity.
            socket.setRouterHandover(true);
        }
        try {
            socket.bind(address);
            return socket;
        } catch (ZMQException | IllegalArgumentException _) {
            socket.close();
            throw new JupyterError(
                    "cannot listen at " + address, "the port may be in use, or the address not this machine's");
        }
    }
}
