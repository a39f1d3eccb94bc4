package org.gleba.repl.jupyter;

import java.util.Map;
import java.util.function.Function;
import org.zeromq.ZMQ;

/** Frames each request with the busy and idle messages, and sees that it is answered whatever goes wrong. */
final class Responder {
    private final Wire wire;
    private final Broadcast broadcast;
    private final Function<Throwable, String> reports;

    Responder(Wire wire, Broadcast broadcast, Function<Throwable, String> reports) {
        this.wire = wire;
        this.broadcast = broadcast;
        this.reports = reports;
    }

    void respond(ZMQ.Socket socket, Request request, Function<Request, Map<String, ?>> handler) {
        broadcast.status("busy", request);
        Map<String, ?> reply = answer(request, handler);
        if (request.type().endsWith("_request")) {
            wire.reply(socket, request, reply);
        }
        broadcast.status("idle", request);
    }

    private Map<String, ?> answer(Request request, Function<Request, Map<String, ?>> handler) {
        try {
            return handler.apply(request);
        } catch (BadMessage wrong) {
            String sentence = "cannot answer this " + request.type() + ": " + wrong.getMessage();
            return Execution.error("value", sentence, sentence);
        } catch (RuntimeException | Error failure) {
            String report = reports.apply(failure);
            return Execution.error("internal", report.lines().findFirst().orElse(""), report);
        }
    }
}
