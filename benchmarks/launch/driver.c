#include "cuda_peer.h"

enum { BURSTS = 600, CALLS = 500, ONE_BITS = 0x3f800000 };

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
    double times[BURSTS];
    for (int burst = 0; burst < BURSTS; burst++) {
        double start = now();
        for (int i = 0; i < CALLS; i++) CHECK(cuLaunchKernel(saxpy, 1, 1, 1, n, 1, 1, 0, stream, arguments, NULL));
        times[burst] = (now() - start) / CALLS;
        CHECK(cuStreamSynchronize(stream));
    }
    printf("launch %g %f\n", median(times + BURSTS / 2, BURSTS / 2), element(y, n - 1) / BURSTS);
}
