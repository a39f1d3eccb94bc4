package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.backend.DriverGraph;
import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** A tape as a graph of the driver's. A replay is one operation, whose cost goes by its buffers and not by its steps. */
final class NativeReplay implements Command {
    private final Tape tape;
    private final DeviceContext context;
    private final DriverGraph graph;
    /** The launches carry the ticks from this one on, one for each step. */
    private final long firstTick;

    private final List<Touch> touches;
    private final FaultFlow faultFlow;
    private final Set<ForeignKernel> foreignKernels = new LinkedHashSet<>();
    private final Stats counts = new Stats();

    private record Touch(Block block, Span span, boolean written) {
        Touch join(Touch other) {
            return new Touch(block, span.equals(other.span) ? span : span.hull(other.span), written);
        }
    }

    private NativeReplay(Tape tape, DriverGraph graph, long firstTick) {
        this.tape = tape;
        this.graph = graph;
        this.firstTick = firstTick;
        context = tape.context;
        faultFlow = new FaultFlow(tape.allocations, tape.steps);
        Map<Block, Touch> reads = new LinkedHashMap<>();
        Map<Block, Touch> writes = new LinkedHashMap<>();
        for (Step step : tape.steps) {
            counts.count(step.kind());
            if (step.command() instanceof ForeignCall call) {
                foreignKernels.add(call.kernel);
            }
            for (Access access : step.accesses()) {
                Touch touch = new Touch(access.block, access.span(), access.written);
                (access.written ? writes : reads).merge(access.block, touch, Touch::join);
            }
        }
        touches = new ArrayList<>(reads.values());
        touches.addAll(writes.values());
    }

    /** Null where the driver has no graphs, or can make none of this work. */
    static @Nullable NativeReplay of(Tape tape) {
        List<Step> steps = tape.steps;
        DeviceContext context = tape.context;
        DriverGraph.Builder builder = context.driver.graphs();
        if (builder == null
                || context.settings.check()
                || steps.stream().anyMatch(step -> step.command().needsHost())) {
            return null;
        }
        long firstTick = context.timeline.reserve(steps.size());
        List<List<Integer>> edges = Edges.of(steps);
        List<DriverGraph.Node> nodes = new ArrayList<>();
        for (Step step : steps) {
            long tick = firstTick + nodes.size();
            nodes.add(new DriverGraph.Node(
                    stream -> issue(step.command(), stream, tick),
                    edges.get(nodes.size()),
                    step.command() instanceof KernelCall));
        }
        try {
            return new NativeReplay(tape, builder.build(nodes), firstTick);
        } catch (GlebaError failure) {
            if (failure.kind() == ErrorKind.VALUE || failure instanceof DeviceLost) {
                throw failure;
            }
            // Not every driver and library can put all of its work into a graph. The steps still run one by one.
            return null;
        }
    }

    private static void issue(Command command, long stream, long tick) {
        Queue queue = new Queue(stream);
        queue.issued = tick;
        queue.completed = tick;
        command.issue(queue);
    }

    void submit(Stream stream) {
        if (faultFlow.slots() != 0) {
            context.faults.replaying(faultFlow.slots(), firstTick, tape.steps.size());
        }
        Operation operation = context.operation(Operation.Kind.GRAPH, "graph");
        for (Touch touch : touches) {
            operation.touches(touch.block(), touch.span(), touch.written());
        }
        if (!foreignKernels.isEmpty()) {
            foreignKernels.forEach(kernel -> kernel.addVariablesTo(operation));
            context.exposed.addAllTo(operation);
        }
        operation.submit(stream, this);
    }

    @Override
    public void issue(Queue queue) {
        queue.suspects |= faultFlow.spread();
        for (ForeignKernel kernel : foreignKernels) {
            context.suspects.note(null, kernel.name, queue);
        }
        graph.launch(queue.handle);
        context.stats.launches += counts.launches;
        context.stats.copies += counts.copies;
    }

    void close() {
        graph.close();
    }
}
