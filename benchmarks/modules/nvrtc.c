#include <nvrtc.h>

#include "cuda_peer.h"

enum { ROUNDS = 15 };

static char *compile(const char *source, int round) {
    int major, minor;
    CHECK(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 0));
    CHECK(cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0));
    char target[32], define[32];
    sprintf(target, "-arch=sm_%d%d", major, minor);
    // The driver's cache has seen Gleba's rounds.
    sprintf(define, "-DROUND=%d.0f", round);
    nvrtcProgram program;
    CHECK(nvrtcCreateProgram(&program, source, "kernels.cu", 0, NULL, NULL));
    CHECK(nvrtcCompileProgram(program, 2, (const char *[]){target, define}));
    size_t size;
    CHECK(nvrtcGetCUBINSize(program, &size));
    char *cubin = malloc(size);
    CHECK(nvrtcGetCUBIN(program, cubin));
    CHECK(nvrtcDestroyProgram(&program));
    return cubin;
}

int main(int argc, char **argv) {
    open_cuda(NULL);
    const char *source = read_source(argv[argc - 1]);
    CUdeviceptr out;
    CHECK(cuMemAlloc(&out, sizeof(float)));
    char *cubins[ROUNDS];
    for (int cached = 0; cached < 2; cached++) {
        double times[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            double start = now();
            if (!cached) cubins[round] = compile(source, round);
            CHECK(cuModuleLoadData(&module, cubins[round]));
            CUfunction kernels[] = {kernel("advance"), kernel("blur"), kernel("stamp")};
            times[round] = now() - start;
            CHECK(cuLaunchKernel(kernels[2], 1, 1, 1, 1, 1, 1, 0, stream, (void *[]){&out}, NULL));
            CHECK(cuStreamSynchronize(stream));
            CHECK(cuModuleUnload(module));
        }
        printf("cuda-%s %g %f\n", cached ? "cached" : "cold", median(times, ROUNDS), element(out, 0));
    }
}
