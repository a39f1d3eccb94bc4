package org.gleba.language.device;

import java.util.List;
import org.gleba.interop.gpu.Event;
import org.gleba.interop.gpu.Stream;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Nil;
import org.jspecify.annotations.Nullable;

/** A stream. */
final class StreamValue extends Handle {
    private static final List<String> MEMBERS = List.of("done", "context", "sync", "record", "wait", "close");

    private final Stream stream;

    StreamValue(Session session, Stream stream) {
        super(session);
        this.stream = stream;
    }

    @Override
    public Stream target() {
        return stream;
    }

    @Override
    public String typeName() {
        return "stream";
    }

    @Override
    public String repr() {
        String state =
                stream.isClosed() ? "closed " : stream == stream.context().defaultStream() ? "default " : "";
        return "<" + state + "stream on " + stream.context().device().id() + ">";
    }

    @Override
    public List<String> memberNames() {
        return MEMBERS;
    }

    @Override
    public @Nullable Object member(String name) {
        if (name.equals("context")) {
            stream.requireOpen();
            return new ContextValue(session, stream.context());
        }
        return name.equals("done") ? stream.isDone() : null;
    }

    @Override
    public @Nullable Builtin method(String name) {
        return switch (name) {
            case "sync" ->
                action(
                        StreamValue.class,
                        name,
                        "Waits for the stream's work, and raises a kernel's fault if there was one.",
                        self -> self.stream.sync());
            case "record" ->
                new Builtin(name, "", "An event that happens when the work queued so far is done.", arguments -> {
                    StreamValue self = arguments.self(StreamValue.class);
                    return new EventValue(self.session, self.stream.record());
                });
            case "wait" ->
                new Builtin(name, "event", "Makes the stream's later work wait for the event.", arguments -> {
                    Event event = arguments.as(0, EventValue.class, "an event").target();
                    arguments.self(StreamValue.class).stream.waitFor(event);
                    return Nil.VALUE;
                });
            case "close" -> closeMethod("Waits for the stream's work and closes it. A default stream stays open.");
            default -> null;
        };
    }

    @Override
    public boolean isClosable() {
        return true;
    }

    @Override
    public void close() {
        stream.close();
    }

    @Override
    public Runnable enter() {
        return session.enter(stream);
    }
}
