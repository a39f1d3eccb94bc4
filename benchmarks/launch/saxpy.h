// The small launch that is timed alone, and as a chain in a graph.
#include "cuda_peer.h"

enum { CALLS = 500, ONE_BITS = 0x3f800000 };

static CUfunction saxpy;
static CUdeviceptr x, y;
static float a = 2;
static int n = 256;

static void open_saxpy(const char *cubin) {
    open_cuda(cubin);
    saxpy = kernel("saxpy");
    CHECK(cuMemAlloc(&x, n * sizeof(float)));
    CHECK(cuMemAlloc(&y, n * sizeof(float)));
    CHECK(cuMemsetD32Async(x, ONE_BITS, n, stream));
    CHECK(cuMemsetD32Async(y, 0, n, stream));
}

static void launch_burst(void) {
    void *arguments[] = {&a, &x, &y, &n};
    for (int i = 0; i < CALLS; i++) CHECK(cuLaunchKernel(saxpy, 1, 1, 1, n, 1, 1, 0, stream, arguments, NULL));
}
