package org.gleba.interop.cuda;

import java.lang.foreign.Arena;
import java.util.List;
import org.gleba.interop.backend.DriverGraph;
import org.gleba.interop.cuda.bindings.CudaGraphs;
import org.gleba.interop.loader.Slots;

/**
 * A CUDA graph. It is made by capturing one stream, which also works for what libraries launch, and by telling that
 * stream before each node what the node really depends on.
 */
final class CudaGraph implements DriverGraph {
    private static final String BUILD = "build a graph";

    private final CudaContext context;
    private final long executable;

    private CudaGraph(CudaContext context, long executable) {
        this.context = context;
        this.executable = executable;
    }

    static CudaGraph build(CudaContext context, List<Node> nodes) {
        long stream = context.createStream();
        Slots out = new Slots(Arena.ofAuto(), 2);
        try {
            // In any other mode, what other threads of the process do meanwhile could spoil the capture.
            CudaStatus.check(
                    CudaGraphs.cuStreamBeginCapture_v2(stream, CudaGraphs.CU_STREAM_CAPTURE_MODE_RELAXED), BUILD);
            int ended;
            try {
                new CudaCapture(context, stream, nodes).run();
            } finally {
                ended = CudaGraphs.cuStreamEndCapture(stream, out.address(0));
            }
            CudaStatus.check(ended, BUILD);
            CudaStatus.check(CudaGraphs.cuGraphInstantiateWithFlags(out.address(1), out.get(0), 0), BUILD);
            return new CudaGraph(context, out.get(1));
        } finally {
            if (out.get(0) != 0) {
                CudaGraphs.cuGraphDestroy(out.get(0));
            }
            context.destroyStream(stream);
        }
    }

    @Override
    public void launch(long stream) {
        context.enter();
        CudaStatus.check(CudaGraphs.cuGraphLaunch(executable, stream), "replay a graph");
    }

    @Override
    public void close() {
        context.enter();
        CudaGraphs.cuGraphExecDestroy(executable);
    }
}
