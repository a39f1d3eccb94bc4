package org.gleba.repl.jupyter;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.zeromq.ZMQ;

/** Messages as ZeroMQ frames: routing, a delimiter, a signature, and then header, parent, metadata and content. */
final class Wire {
    static final String PROTOCOL = "5.3";

    private static final byte[] DELIMITER = "<IDS|MSG>".getBytes(StandardCharsets.US_ASCII);
    private static final int SIGNED_PARTS = 4;

    private final Gson gson =
            new GsonBuilder().disableHtmlEscaping().serializeNulls().create();
    private final String session = UUID.randomUUID().toString();
    private final Signer signer;
    private final Consumer<String> log;

    Wire(Signer signer, Consumer<String> log) {
        this.signer = signer;
        this.log = log;
    }

    /** Empty if nothing came in time. */
    static List<byte[]> receiveFrames(ZMQ.Socket socket) {
        List<byte[]> frames = new ArrayList<>();
        for (byte[] frame = socket.recv(); frame != null; frame = socket.hasReceiveMore() ? socket.recv() : null) {
            frames.add(frame);
        }
        return frames;
    }

    static void sendFrames(ZMQ.Socket socket, List<byte[]> frames) {
        for (int i = 0; i < frames.size(); i++) {
            socket.send(frames.get(i), i < frames.size() - 1 ? ZMQ.SNDMORE : 0);
        }
    }

    /** Null if nothing came in time, or if what came cannot be trusted or read. */
    @Nullable
    Request receive(ZMQ.Socket socket) {
        List<byte[]> frames = receiveFrames(socket);
        try {
            return frames.isEmpty() ? null : decode(frames);
        } catch (BadMessage wrong) {
            log.accept("gleba: warning: a message was dropped, since " + wrong.getMessage());
            return null;
        }
    }

    void reply(ZMQ.Socket socket, Request request, Map<String, ?> content) {
        String type = request.type().replace("_request", "_reply");
        sendFrames(socket, encode(request.sender(), type, request, content));
    }

    void publish(ZMQ.Socket socket, String type, @Nullable Request parent, Map<String, ?> content) {
        sendFrames(socket, encode(List.of(type.getBytes(StandardCharsets.UTF_8)), type, parent, content));
    }

    private Request decode(List<byte[]> frames) {
        int delimiter = 0;
        while (delimiter < frames.size() && !Arrays.equals(frames.get(delimiter), DELIMITER)) {
            delimiter++;
        }
        int first = delimiter + 2;
        if (first + SIGNED_PARTS > frames.size()) {
            throw new BadMessage("it has too few parts");
        }
        List<byte[]> parts = frames.subList(first, first + SIGNED_PARTS);
        signer.check(frames.get(delimiter + 1), parts);
        Fields header = Fields.parse(new String(parts.getFirst(), StandardCharsets.UTF_8));
        Fields content = Fields.parse(new String(parts.getLast(), StandardCharsets.UTF_8));
        return new Request(List.copyOf(frames.subList(0, delimiter)), header.text("msg_type"), header, content);
    }

    private List<byte[]> encode(List<byte[]> route, String type, @Nullable Request parent, Map<String, ?> content) {
        Map<String, String> header = Map.of(
                "msg_id",
                UUID.randomUUID().toString(),
                "session",
                session,
                "username",
                "gleba",
                "date",
                Instant.now().truncatedTo(ChronoUnit.MICROS).toString(),
                "msg_type",
                type,
                "version",
                PROTOCOL);
        List<byte[]> parts = List.of(
                json(header), json(parent == null ? Map.of() : parent.header().json()), json(Map.of()), json(content));
        List<byte[]> frames = new ArrayList<>(route);
        frames.add(DELIMITER);
        frames.add(signer.sign(parts));
        frames.addAll(parts);
        return frames;
    }

    private byte[] json(Object value) {
        return gson.toJson(value).getBytes(StandardCharsets.UTF_8);
    }
}
