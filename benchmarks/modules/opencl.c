#include "opencl_peer.h"

enum { ROUNDS = 15, KERNELS = 3 };

static unsigned char *binaries[ROUNDS];
static size_t sizes[ROUNDS];

static cl_program compile(const char *source, int round) {
    char define[32];
    // The driver's cache has seen Gleba's rounds.
    sprintf(define, "-DROUND=%d.0f", round);
    cl_program program = build(source, define);
    CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof *sizes, sizes + round, NULL));
    binaries[round] = malloc(sizes[round]);
    CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof *binaries, binaries + round, NULL));
    return program;
}

static cl_program load(int round) {
    const unsigned char *binary = binaries[round];
    cl_program program = clCreateProgramWithBinary(context, 1, &device, sizes + round, &binary, NULL, NULL);
    CHECK(clBuildProgram(program, 1, &device, "", NULL, NULL));
    return program;
}

int main(int argc, char **argv) {
    open_opencl(CL_DEVICE_TYPE_GPU);
    const char *source = read_source(argv[argc - 1]);
    const char *names[KERNELS] = {"advance", "blur", "stamp"};
    cl_mem out = filled(1, 0);
    for (int cached = 0; cached < 2; cached++) {
        double times[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            double start = now();
            cl_program program = cached ? load(round) : compile(source, round);
            cl_kernel kernels[KERNELS];
            for (int i = 0; i < KERNELS; i++) kernels[i] = clCreateKernel(program, names[i], NULL);
            times[round] = now() - start;
            CHECK(clSetKernelArg(kernels[2], 0, sizeof out, &out));
            CHECK(clEnqueueNDRangeKernel(queue, kernels[2], 1, NULL, (size_t[]){1}, NULL, 0, NULL, NULL));
            CHECK(clFinish(queue));
        }
        printf("opencl-%s %g %f\n", cached ? "cached" : "cold", median(times, ROUNDS), element(out, 0));
    }
}
