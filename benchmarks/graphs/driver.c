#include "launch/saxpy.h"

enum { RUNS = 601 };

int main(int argc, char **argv) {
    open_saxpy(argv[argc - 1]);
    CUgraph graph;
    CUgraphExec chain;
    CHECK(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
    launch_burst();
    CHECK(cuStreamEndCapture(stream, &graph));
    CHECK(cuGraphInstantiate(&chain, graph, 0));

    double times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        double start = now();
        CHECK(cuGraphLaunch(chain, stream));
        CHECK(cuStreamSynchronize(stream));
        times[run] = now() - start;
    }
    printf("replay %g %f\n", median(times, RUNS), element(y, n - 1) / RUNS);
}
