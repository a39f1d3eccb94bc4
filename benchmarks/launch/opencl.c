#include "opencl_peer.h"

enum { BURSTS = 600, CALLS = 500 };

int main(int argc, char **argv) {
    open_opencl(CL_DEVICE_TYPE_GPU);
    cl_kernel saxpy = clCreateKernel(build(read_source(argv[argc - 1]), ""), "saxpy", NULL);
    int n = 256;
    float a = 2;
    size_t threads = n;
    cl_mem x = filled(n, 1), y = filled(n, 0);
    double times[BURSTS];
    for (int burst = 0; burst < BURSTS; burst++) {
        double start = now();
        for (int i = 0; i < CALLS; i++) {
            CHECK(clSetKernelArg(saxpy, 0, sizeof a, &a));
            CHECK(clSetKernelArg(saxpy, 1, sizeof x, &x));
            CHECK(clSetKernelArg(saxpy, 2, sizeof y, &y));
            CHECK(clSetKernelArg(saxpy, 3, sizeof n, &n));
            CHECK(clEnqueueNDRangeKernel(queue, saxpy, 1, NULL, &threads, &threads, 0, NULL, NULL));
        }
        times[burst] = (now() - start) / CALLS;
        CHECK(clFinish(queue));
    }
    printf("launch %g %f\n", median(times + BURSTS / 2, BURSTS / 2), element(y, n - 1) / BURSTS);
}
