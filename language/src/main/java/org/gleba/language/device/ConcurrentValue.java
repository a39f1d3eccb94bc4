package org.gleba.language.device;

import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Concurrency;
import org.gleba.language.values.Builtin;
import org.jspecify.annotations.Nullable;

/** What {@code concurrent()} gives, for a {@code with}. */
final class ConcurrentValue extends Handle {
    private static final List<String> MEMBERS = List.of("dot");

    private final Concurrency concurrency;

    private ConcurrentValue(Session session, boolean traced) {
        super(session);
        concurrency = new Concurrency(session.devices(), traced);
    }

    static Builtin builtin() {
        return new Builtin(
                "concurrent",
                "*, trace = false",
                "For a with block whose launches, array statements and transfers run side by side, as far as their"
                        + " data allows. With trace, its .dot is the graph of their dependencies, for Graphviz.",
                arguments -> new ConcurrentValue(Session.current(), arguments.bool(0, false)));
    }

    @Override
    protected Concurrency target() {
        return concurrency;
    }

    @Override
    public String typeName() {
        return "concurrent";
    }

    @Override
    public String repr() {
        return "<concurrent>";
    }

    @Override
    public List<String> memberNames() {
        return MEMBERS;
    }

    @Override
    public @Nullable Object member(String name) {
        if (!name.equals("dot")) {
            return null;
        }
        String dot = concurrency.dot();
        if (dot == null) {
            throw new GlebaError(
                    ErrorKind.VALUE, "this block keeps no graph of its work", "make it with concurrent(trace: true)");
        }
        return dot;
    }

    @Override
    public Runnable enter() {
        return session.enter(concurrency);
    }
}
