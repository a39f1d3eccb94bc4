// Each kernel is reported at the best of several block shapes.
#include "cuda_peer.h"

enum { SIDE = 1 << 14, N = SIDE * SIDE, RUNS = 5, REPEATS = 200 };

static CUdeviceptr x, y;

static void report(const char *name, void **arguments, int width, int height, const int blocks[][2], int shapes) {
    CUfunction function = kernel(name);
    double best = 1e9, sample = 0;
    for (int shape = 0; shape < shapes; shape++) {
        void *both[] = {&x, &y};
        CHECK(cuLaunchKernel(kernel("setup"), N / 256, 1, 1, 256, 1, 1, 0, stream, both, NULL));
        int bx = blocks[shape][0], by = blocks[shape][1];
        double times[RUNS];
        for (int run = 0; run < RUNS; run++) {
            CHECK(cuStreamSynchronize(stream));
            double start = now();
            for (int i = 0; i < REPEATS; i++) {
                CHECK(cuLaunchKernel(function, width / bx, height / by, 1, bx, by, 1, 0, stream, arguments, NULL));
            }
            CHECK(cuStreamSynchronize(stream));
            times[run] = (now() - start) / REPEATS;
        }
        double seconds = median(times, RUNS);
        if (seconds < best) best = seconds;
    }
    for (size_t i = 0; i < N; i += 1000003) sample += element(y, i);
    printf("%s %g %f\n", name, best, sample);
}

int main(int argc, char **argv) {
    open_cuda(argv[argc - 1]);
    CHECK(cuMemAlloc(&x, N * sizeof(float)));
    CHECK(cuMemAlloc(&y, N * sizeof(float)));
    float a = 2;
    int n = N, side = SIDE;
    const int lines[][2] = {{128, 1}, {256, 1}, {512, 1}};
    const int tiles[][2] = {{256, 1}, {128, 2}, {64, 4}, {32, 8}, {128, 4}};
    report("saxpy", (void *[]){&a, &x, &y, &n}, N, 1, lines, 3);
    report("stencil", (void *[]){&x, &y, &side, &side}, SIDE, SIDE, tiles, 5);
}
