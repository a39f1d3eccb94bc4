package org.gleba.repl.jupyter;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.gleba.repl.jupyter.Connection.Channel;
import org.gleba.repl.session.Session;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;
import org.zeromq.ZMQ;

/** Serves one session to Jupyter's front ends. Each socket has a thread, so a running cell holds up only other cells. */
public final class JupyterKernel {
    /**
     * What the kernel needs of its process.
     *
     * @param log takes lines for the front end's own log
     * @param reports gives the text for a failure of the kernel itself
     * @param parentPid the process whose end stops the kernel
     */
    public record Setting(
            Supplier<Context.Builder> contexts,
            String version,
            Consumer<String> log,
            Function<Throwable, String> reports,
            @Nullable String parentPid) {}

    private final Setting setting;
    private final Wire wire;
    private final Broadcast broadcast = new Broadcast();
    private final Responder responder;
    private final Session session;
    private final Interrupts interrupts;
    private volatile boolean stopping;

    private JupyterKernel(Connection connection, Setting setting) {
        this.setting = setting;
        wire = new Wire(connection.signer, setting.log());
        responder = new Responder(wire, broadcast, setting.reports());
        session = new Session(() -> setting.contexts()
                .get()
                .in(InputStream.nullInputStream())
                .out(new CellStream("stdout", broadcast))
                .err(new CellStream("stderr", broadcast)));
        interrupts = new Interrupts(session);
    }

    /** Returns when the kernel is shut down, after which the process should exit. */
    public static void serve(String connectionFile, Setting setting) {
        Connection connection = Connection.parse(connectionFile);
        ZMQ.Context network = ZMQ.context(1);
        network.setThreadFactor(Threads::create);
        List<ZMQ.Socket> sockets = new ArrayList<>();
        try {
            for (Channel channel : Channel.values()) {
                sockets.add(connection.bind(network, channel));
            }
        } catch (JupyterError failure) {
            sockets.forEach(ZMQ.Socket::close);
            network.close();
            throw failure;
        }
        new JupyterKernel(connection, setting).run(channel -> sockets.get(channel.ordinal()));
        // This sends what is still queued, once every socket is closed.
        Threads.await(Threads.start("close", network::close));
    }

    private void run(Function<Channel, ZMQ.Socket> sockets) {
        ZMQ.Socket control = sockets.apply(Channel.CONTROL);
        ZMQ.Socket heartbeat = sockets.apply(Channel.HB);
        ZMQ.Socket iopub = sockets.apply(Channel.IOPUB);
        ZMQ.Socket shell = sockets.apply(Channel.SHELL);
        broadcast.status("starting", null);
        Thread publishing = Threads.start("iopub", () -> {
            broadcast.sendAll(wire, iopub);
            iopub.close();
        });
        Threads.start(
                "heartbeat", () -> repeat(heartbeat, () -> Wire.sendFrames(heartbeat, Wire.receiveFrames(heartbeat))));
        ShellChannel cells = new ShellChannel(shell, wire, broadcast, responder, session, interrupts, this::control);
        Thread executing = Threads.start("shell", () -> repeat(shell, cells::serveNext));

        FrontEnd frontEnd = new FrontEnd(setting.parentPid());
        repeat(control, () -> {
            interrupts.repeat();
            Request request = wire.receive(control);
            if (request != null) {
                responder.respond(control, request, this::control);
            } else if (frontEnd.hasGone()) {
                stopping = true;
            }
        });

        session.interrupt();
        Threads.await(executing);
        Threads.await(Threads.start("session", session::close));
        broadcast.close();
        Threads.await(publishing);
        sockets.apply(Channel.STDIN).close();
    }

    private Map<String, ?> control(Request request) {
        return switch (request.type()) {
            case "kernel_info_request" -> info();
            case "interrupt_request" -> {
                interrupts.request();
                yield Map.of("status", "ok");
            }
            case "shutdown_request" -> {
                boolean restart = request.content().flag("restart", false);
                stopping = true;
                yield Map.of("status", "ok", "restart", restart);
            }
            default -> throw new BadMessage("this kernel has no such request on that channel");
        };
    }

    private Map<String, ?> info() {
        // Front ends colour only languages that they know. Python's colours suit the comments, strings and numbers.
        Map<String, String> language = Map.of(
                "name", "gleba",
                "version", setting.version(),
                "mimetype", "application/x-gleba",
                "file_extension", ".gleba",
                "codemirror_mode", "python",
                "pygments_lexer", "text");
        return Map.of(
                "status",
                "ok",
                "protocol_version",
                Wire.PROTOCOL,
                "implementation",
                "gleba",
                "implementation_version",
                setting.version(),
                "language_info",
                language,
                "banner",
                "Gleba " + setting.version(),
                "debugger",
                false,
                "help_links",
                List.of());
    }

    private void repeat(ZMQ.Socket socket, Runnable step) {
        try (socket) {
            Threads.despiteFullHeap(() -> {
                while (!stopping) {
                    step.run();
                }
            });
        } finally {
            // A front end restarts a kernel that has died, but waits for ever on one that is deaf.
            stopping = true;
        }
    }
}
