#include "cuda_peer.h"

enum { RUNS = 601, CALLS = 500, ONE_BITS = 0x3f800000 };

int main(int argc, char **argv) {
    open_cuda(argv[argc - 1]);
    CUfunction saxpy = kernel("saxpy");
    int n = 256;
    float a = 2;
    CUdeviceptr x, y;
    CHECK(cuMemAlloc(&x, n * sizeof(float)));
    CHECK(cuMemAlloc(&y, n * sizeof(float)));
    CHECK(cuMemsetD32Async(x, ONE_BITS, n, stream));
    CHECK(cuMemsetD32Async(y, 0, n, stream));
    void *arguments[] = {&a, &x, &y, &n};

    CUgraph graph;
    CUgraphExec chain;
    CHECK(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
    for (int i = 0; i < CALLS; i++) CHECK(cuLaunchKernel(saxpy, 1, 1, 1, n, 1, 1, 0, stream, arguments, NULL));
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
