package org.gleba.language.device;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.gleba.interop.gpu.Graph;
import org.gleba.interop.gpu.Stream;
import org.gleba.language.runtime.Written;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Signature;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** What {@code graph(fn)} gives. Calling it replays the function's device work. */
final class GraphValue extends Handle implements Written {
    private static final List<String> MEMBERS = List.of("dot", "native", "close");

    private final Graph graph;
    private final Set<KernelModuleValue> modules;
    /** What the function gave, which each replay gives again. */
    private final Object result;

    /** The way to the buffers that a replay writes, for {@code tune}. Closing lets go of it. */
    private volatile @Nullable Object function;

    private final Builtin replay = new Builtin(
            "graph",
            "*, stream = nil",
            "Replays the recorded work, and gives what the recorded function gave.",
            this::replay);

    private GraphValue(Session session, Graph graph, Set<KernelModuleValue> modules, Object function, Object result) {
        super(session);
        this.graph = graph;
        this.modules = modules;
        this.function = function;
        this.result = result;
    }

    static Builtin builtin() {
        return new Builtin(
                "graph",
                "fn",
                "Records the function's device work without running it, and gives a value that replays the work when"
                        + " it is called. Host numbers and bindings are frozen in it.",
                GraphValue::record);
    }

    private static Object record(Arguments arguments) {
        Object function = arguments.callable(0);
        Session session = Session.current();
        Object[] result = new Object[1];
        Set<KernelModuleValue> modules = new HashSet<>();
        Graph graph = session.recordedModules.collect(
                modules,
                () -> Graph.record(
                        session.devices().watchers(), () -> result[0] = Lease.escape(Values.call(function))));
        return new GraphValue(session, graph, modules, function, result[0]);
    }

    private Object replay(Arguments arguments) {
        Stream stream = arguments.has(0)
                ? arguments.as(0, StreamValue.class, "a stream").target()
                : null;
        for (KernelModuleValue module : modules) {
            module.requireOpen();
            session.recordedModules.note(module);
        }
        graph.replay(stream, session::streamFor);
        return result;
    }

    @Override
    protected Graph target() {
        return graph;
    }

    @Override
    public String typeName() {
        return "graph";
    }

    @Override
    public String repr() {
        return graph.isClosed()
                ? "<closed graph>"
                : "<graph of " + graph.size() + (graph.size() == 1 ? " step>" : " steps>");
    }

    @Override
    public boolean isCallable() {
        return true;
    }

    @Override
    public Object call(Object[] arguments, String[] names) {
        return replay.callOn(this, arguments, names);
    }

    @Override
    public Signature parameters() {
        return replay.parameters();
    }

    @Override
    public String help() {
        return replay.help();
    }

    @Override
    public List<String> memberNames() {
        return MEMBERS;
    }

    @Override
    public @Nullable Object member(String name) {
        return switch (name) {
            case "dot" -> graph.dot();
            case "native" -> graph.isNative();
            default -> null;
        };
    }

    @Override
    public @Nullable Builtin method(String name) {
        return name.equals("close")
                ? closeMethod("Releases the graph's temporaries. Replays that are queued still finish.")
                : null;
    }

    @Override
    public boolean isClosable() {
        return true;
    }

    @Override
    public void close() {
        graph.close();
        function = null;
    }

    @Override
    public String sourceKey() {
        return typeName();
    }

    @Override
    public List<Binding> bindings() {
        Object recorded = function;
        return recorded == null ? List.of() : List.of(new Binding("fn", recorded, false));
    }

    /** What it froze may have changed since. */
    @Override
    public boolean isFullyDescribed() {
        return false;
    }
}
