package org.gleba.language.device;

import java.util.List;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.BufferFacts;
import org.gleba.interop.gpu.Device;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Event;
import org.gleba.interop.gpu.Graphics;
import org.gleba.interop.gpu.Peers;
import org.gleba.interop.gpu.Pitches;
import org.gleba.interop.gpu.Registration;
import org.gleba.interop.gpu.Sharing;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Lease;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.jspecify.annotations.Nullable;

/** What scripts see of a buffer's layout and memory, and of its ways to other contexts and processes. */
final class MemoryMembers {
    static final List<String> NAMES =
            List.of("strides", "pitch", "padded", "attributes", "register", "share", "shared");

    private MemoryMembers() {}

    static @Nullable Object member(BufferValue self, String name) {
        return switch (name) {
            case "strides" -> strides(self.buffer());
            case "pitch" -> Pitches.pitch(self.buffer());
            case "padded" -> self.wrap(Pitches.padded(self.buffer()));
            case "shared" -> Graphics.isShared(self.buffer());
            case "attributes" -> attributes(self.buffer());
            default -> null;
        };
    }

    static boolean lacks(BufferValue self, String name) {
        if (name.equals("address")) {
            return !self.session().allowsNativeAccess();
        }
        try {
            return (name.equals("pitch") || name.equals("padded")) && member(self, name) == null;
        } catch (GlebaError e) {
            return true;
        }
    }

    private static ListValue strides(Buffer buffer) {
        long[] bytes = new long[buffer.rank()];
        for (int axis = 0; axis < bytes.length; axis++) {
            bytes[axis] = buffer.stride(axis) * buffer.dtype().size();
        }
        return Extents.toList(bytes);
    }

    private static MapValue attributes(Buffer buffer) {
        MapValue attributes = new MapValue();
        BufferFacts.of(buffer).forEach(attributes::put);
        return attributes;
    }

    /** The context that an argument names: itself, or a device's primary one. */
    static DeviceContext contextAt(Arguments arguments, int position, Session session) {
        return switch (arguments.get(position)) {
            case DeviceValue device -> device.target().primaryContext();
            case ContextValue context -> context.target();
            case String id -> session.devices().find(id).primaryContext();
            default -> throw arguments.wrongType(position, "a device or a context");
        };
    }

    static BufferValue register(BufferValue self, Arguments arguments) {
        self.session().requireNativeAccess("registering memory");
        Buffer alias = Registration.register(self.buffer(), contextAt(arguments, 0, self.session()));
        // Closing the last one waits for its work, which is not to happen at the end of an expression.
        return alias.ownsMemory() ? new BufferValue(self.session(), alias) : self.wrap(alias);
    }

    static String share(BufferValue self) {
        requireNativeAccess(self.session());
        String handle = Sharing.share(self.buffer());
        // The other process holds it too, which no count here shows.
        Lease.escape(self);
        return handle;
    }

    static Object openShared(Arguments arguments) {
        Session session = Session.current();
        requireNativeAccess(session);
        AutoCloseable opened = Sharing.open(session.context(), arguments.string(0));
        return opened instanceof Buffer buffer
                ? new BufferValue(session, buffer)
                : new EventValue(session, (Event) opened);
    }

    static void requireNativeAccess(Session session) {
        session.requireNativeAccess("sharing between processes");
    }

    static Builtin canAccess() {
        return new Builtin(
                "can_access", "other", "Whether this device can reach the other's memory directly.", call -> {
                    Device other = call.as(0, DeviceValue.class, "a device").target();
                    return call.self(DeviceValue.class).target().canAccess(other);
                });
    }

    static Builtin peerAccess() {
        return new Builtin(
                "peer_access",
                "other, enabled = true",
                "Lets this context's kernels reach another's memory by address, or stops that. Gives whether they now can.",
                call -> {
                    ContextValue self = call.self(ContextValue.class);
                    return Peers.setAccess(self.target(), contextAt(call, 0, self.session), call.bool(1, true));
                });
    }
}
