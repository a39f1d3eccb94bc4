package org.gleba.repl.jupyter;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.gleba.repl.session.Session;
import org.zeromq.ZMQ;

/** The requests that need the session, one at a time. */
final class ShellChannel {
    /** For the cells that were sent together with one that failed at once. */
    private static final Duration TIME_TO_ARRIVE = Duration.ofMillis(50);

    private final ZMQ.Socket socket;
    private final Wire wire;
    private final Broadcast broadcast;
    private final Responder responder;
    private final Interrupts interrupts;
    private final Function<Request, Map<String, ?>> others;
    private final History history = new History();
    private final Execution execution;
    private final Editing editing;
    private final Deque<Request> behindError = new ArrayDeque<>();

    /** @param others answers what the control channel does too */
    ShellChannel(
            ZMQ.Socket socket,
            Wire wire,
            Broadcast broadcast,
            Responder responder,
            Session session,
            Interrupts interrupts,
            Function<Request, Map<String, ?>> others) {
        this.socket = socket;
        this.wire = wire;
        this.broadcast = broadcast;
        this.responder = responder;
        this.interrupts = interrupts;
        this.others = others;
        execution = new Execution(session, broadcast, history);
        editing = new Editing(session);
    }

    void serveNext() {
        boolean aborted = !behindError.isEmpty();
        Request next = aborted ? behindError.remove() : wire.receive(socket);
        if (next != null) {
            interrupts.during(() -> responder.respond(socket, next, request -> answer(request, aborted)));
        }
    }

    private Map<String, ?> answer(Request request, boolean aborted) {
        Fields content = request.content();
        return switch (request.type()) {
            case "execute_request" -> aborted ? execution.counted(Map.of("status", "aborted")) : execute(request);
            case "complete_request" -> editing.complete(content);
            case "inspect_request" -> editing.inspect(content);
            case "is_complete_request" -> editing.isComplete(content);
            case "history_request" -> history.answer(content);
            case "comm_info_request" -> Map.of("status", "ok", "comms", Map.of());
            case "comm_open" -> refuseComm(request);
            default -> others.apply(request);
        };
    }

    private Map<String, ?> execute(Request request) {
        Execution.Reply reply = execution.execute(request);
        if (reply.stopsQueue()) {
            setQueueAside();
        }
        return reply.content();
    }

    /** This comes before the reply, so that what is sent in answer to the error runs. */
    private void setQueueAside() {
        LockSupport.parkNanos(TIME_TO_ARRIVE.toNanos());
        while ((socket.getEvents() & ZMQ.Poller.POLLIN) != 0) {
            Request waiting = wire.receive(socket);
            if (waiting != null) {
                behindError.add(waiting);
            }
        }
    }

    private Map<String, ?> refuseComm(Request request) {
        broadcast.publish(
                "comm_close", request, Map.of("comm_id", request.content().text("comm_id"), "data", Map.of()));
        return Map.of();
    }
}
