package org.gleba.language.device;

import java.util.List;
import org.gleba.interop.gpu.Event;
import org.gleba.language.values.Builtin;
import org.jspecify.annotations.Nullable;

/** A point in a stream. */
final class EventValue extends Handle {
    private static final List<String> MEMBERS = List.of("done", "sync", "elapsed", "share", "close");

    private final Event event;

    EventValue(Session session, Event event) {
        super(session);
        this.event = event;
    }

    @Override
    public Event target() {
        return event;
    }

    @Override
    public String typeName() {
        return "event";
    }

    @Override
    public String repr() {
        return event.isClosed() ? "<closed event>" : "<event>";
    }

    @Override
    public List<String> memberNames() {
        return MEMBERS;
    }

    @Override
    public @Nullable Object member(String name) {
        return name.equals("done") ? event.isDone() : null;
    }

    @Override
    public @Nullable Builtin method(String name) {
        return switch (name) {
            case "sync" -> action(EventValue.class, name, "Waits for the event.", self -> self.event.sync());
            case "elapsed" ->
                new Builtin(name, "end", "The seconds from this event to another, for which it waits.", arguments -> {
                    Event end = arguments.as(0, EventValue.class, "an event").event;
                    return arguments.self(EventValue.class).event.secondsUntil(end);
                });
            case "share" ->
                new Builtin(name, "", "Text for another process's open_shared.", arguments -> {
                    EventValue self = arguments.self(EventValue.class);
                    MemoryMembers.requireNativeAccess(self.session);
                    return self.event.share();
                });
            case "close" -> closeMethod("Closes the event.");
            default -> null;
        };
    }

    @Override
    public boolean isClosable() {
        return true;
    }

    @Override
    public void close() {
        event.close();
    }
}
