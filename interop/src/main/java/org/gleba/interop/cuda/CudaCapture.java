package org.gleba.interop.cuda;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gleba.interop.backend.DriverGraph;
import org.gleba.interop.cuda.bindings.CudaGraphs;
import org.gleba.interop.loader.Drivers;
import org.gleba.interop.loader.Slots;

/** Issues a graph's nodes into a stream that is being captured. */
final class CudaCapture {
    /** From this architecture on, a generated kernel begins by waiting for the kernel that it is chained to. */
    static final int CHAINING_ARCHITECTURE = 90;

    /** The bytes of a {@code CUgraphEdgeData} by which a kernel may start before the one that it follows has ended. */
    private static final long CHAINED_EDGE = CudaGraphs.CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC
            | (CudaGraphs.CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC << Short.SIZE);

    private static final String BUILD = "build a graph";

    private final boolean canChain;
    private final int[] followers;
    private final long stream;
    private final List<DriverGraph.Node> nodes;
    /** For each node so far, the driver's nodes with which it ends. A library's call may leave several. */
    private final List<long[]> ends = new ArrayList<>();

    private final Slots out = new Slots(Arena.ofAuto(), 3);

    CudaCapture(CudaContext context, long stream, List<DriverGraph.Node> nodes) {
        this.stream = stream;
        this.nodes = nodes;
        canChain = context.modules().oldestTarget() >= CHAINING_ARCHITECTURE
                && Drivers.CUDA.has("cuStreamUpdateCaptureDependencies_v2");
        followers = new int[nodes.size()];
        nodes.forEach(node -> node.after().forEach(earlier -> followers[earlier]++));
    }

    void run() {
        for (DriverGraph.Node node : nodes) {
            follow(node);
            node.issue().accept(stream);
            ends.add(currentEnds());
        }
    }

    private void follow(DriverGraph.Node node) {
        long[] earlier = node.after().stream()
                .flatMapToLong(place -> Arrays.stream(ends.get(place)))
                .distinct()
                .toArray();
        try (Arena arena = Arena.ofConfined()) {
            long list = arena.allocateFrom(ValueLayout.JAVA_LONG, earlier).address();
            int replace = CudaGraphs.CU_STREAM_SET_CAPTURE_DEPENDENCIES;
            int status = earlier.length == 1 && isChained(node)
                    ? CudaGraphs.cuStreamUpdateCaptureDependencies_v2(
                            stream, list, out.set(0, CHAINED_EDGE), 1, replace)
                    : CudaGraphs.cuStreamUpdateCaptureDependencies(stream, list, earlier.length, replace);
            CudaStatus.check(status, BUILD);
        }
    }

    /** At a fork, kernels that started early would only take room from the one that they wait for. */
    private boolean isChained(DriverGraph.Node node) {
        int earlier = node.after().getFirst();
        return canChain
                && node.generated()
                && node.after().size() == 1
                && nodes.get(earlier).generated()
                && followers[earlier] == 1;
    }

    private long[] currentEnds() {
        CudaStatus.check(
                CudaGraphs.cuStreamGetCaptureInfo_v2(stream, out.address(0), 0, 0, out.address(1), out.address(2)),
                BUILD);
        return MemorySegment.ofAddress(out.get(1))
                .reinterpret(out.get(2) * Long.BYTES)
                .toArray(ValueLayout.JAVA_LONG);
    }
}
