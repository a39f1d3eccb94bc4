package org.gleba.language.device;

import java.util.Arrays;
import java.util.List;
import org.gleba.interop.backend.Limit;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.ContextInspector;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Stats;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.NearNames;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Printer;
import org.jspecify.annotations.Nullable;

/** A context. */
public final class ContextValue extends Handle {
    private static final List<String> MEMBERS = List.of(
            "device",
            "stream",
            "memory",
            "free_memory",
            "stats",
            "attributes",
            "limits",
            "set_limit",
            "prefer",
            "sync",
            "trim",
            "peer_access",
            "import_direct3d",
            "hand_back",
            "close");

    private final DeviceContext context;

    public ContextValue(Session session, DeviceContext context) {
        super(session);
        this.context = context;
    }

    @Override
    public DeviceContext target() {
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
            case "free_memory" -> inspector().freeMemory();
            case "attributes" -> DeviceFacts.toMap(inspector().attributes());
            case "limits" -> DeviceFacts.toMap(inspector().limits());
            default -> null;
        };
    }

    private ContextInspector inspector() {
        return new ContextInspector(context);
    }

    private static Object setLimit(Arguments arguments) {
        String name = arguments.string(0);
        List<String> names = Arrays.stream(Limit.values()).map(String::valueOf).toList();
        if (!names.contains(name)) {
            String near = NearNames.hint(name, names);
            throw new GlebaError(
                    ErrorKind.NAME,
                    "there is no limit " + Printer.brief(name),
                    near != null ? near : "the limits are " + String.join(", ", names));
        }
        Limit limit = Limit.values()[names.indexOf(name)];
        arguments.self(ContextValue.class).inspector().setLimit(limit, arguments.integer(1));
        return Nil.VALUE;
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
                .put("transfers", stats.transfers())
                .put("copies", stats.copies());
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
            case "import_direct3d" -> ApplicationMembers.importDirect3d(name);
            case "hand_back" -> ApplicationMembers.handBack(name);
            case "set_limit" ->
                new Builtin(
                        name,
                        "name, value",
                        "Sets one of the .limits of a CUDA context, such as \"stack\", \"printf_buffer\" or \"heap\".",
                        ContextValue::setLimit);
            case "prefer" ->
                new Builtin(
                        name,
                        "*, cache = nil, bank_size = nil",
                        "Hints for the kernels that have none of their own: " + Hints.HELP + ".",
                        arguments -> {
                            arguments.self(ContextValue.class).inspector().prefer(Hints.of(arguments));
                            return Nil.VALUE;
                        });
            case "peer_access" -> MemoryMembers.peerAccess();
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
        return session.enter(context);
    }
}
