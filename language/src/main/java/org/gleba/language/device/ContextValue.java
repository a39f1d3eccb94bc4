package org.gleba.language.device;

import java.util.List;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Stats;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.MapValue;
import org.jspecify.annotations.Nullable;

/** A context. */
final class ContextValue extends Handle {
    private static final List<String> MEMBERS = List.of("device", "stream", "memory", "stats", "sync", "trim", "close");

    private final DeviceContext context;

    ContextValue(Session session, DeviceContext context) {
        super(session);
        this.context = context;
    }

    @Override
    DeviceContext target() {
        return context;
    }

    @Override
    public String typeName() {
        return "context";
    }

    @Override
    public String repr() {
        String state = context.isClosed() ? "closed " : context.isPrimary() ? "primary " : "";
        return "<" + state + "context of " + context.device().id() + ">";
    }

    @Override
    public List<String> memberNames() {
        return MEMBERS;
    }

    @Override
    public @Nullable Object member(String name) {
        if (!name.equals("close")) {
            context.requireOpen();
        }
        return switch (name) {
            case "device" -> new DeviceValue(session, context.device());
            case "stream" -> new StreamValue(session, context.defaultStream());
            case "memory" -> memory();
            case "stats" -> stats();
            default -> null;
        };
    }

    private MapValue memory() {
        DeviceContext.MemoryUse use = context.memory();
        return new MapValue().put("used", use.used()).put("reserved", use.reserved());
    }

    private MapValue stats() {
        Stats stats = context.stats();
        return new MapValue()
                .put("launches", stats.launches())
                .put("compiles", stats.compiles())
                .put("allocations", stats.allocations())
                .put("transfers", stats.transfers());
    }

    @Override
    public @Nullable Builtin method(String name) {
        return switch (name) {
            case "sync" ->
                action(
                        ContextValue.class,
                        name,
                        "Waits for all work in the context, and raises a kernel's fault if there was one.",
                        self -> self.context.sync());
            case "trim" ->
                action(
                        ContextValue.class,
                        name,
                        "Gives the driver back all memory that no buffer in use holds.",
                        self -> self.context.trim());
            case "close" -> closeMethod("Closes the context and all that it owns. A primary context stays open.");
            default -> null;
        };
    }

    @Override
    public boolean isClosable() {
        return true;
    }

    @Override
    public void close() {
        context.close();
    }

    @Override
    public Runnable enter() {
        return session.enter(context.defaultStream());
    }
}
