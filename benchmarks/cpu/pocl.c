#include "opencl_peer.h"

enum { N = 1 << 25, SIDE = 1024, MOST_RUNS = 21 };

static const char *SOURCE =
    "kernel void saxpy(float a, global const float *x, global float *y) {\n"
    "  size_t i = get_global_id(0);\n"
    "  y[i] = a * x[i] + y[i];\n"
    "}\n"
    "kernel void mandelbrot(global int *steps, float pixel, int limit) {\n"
    "  float cx = get_global_id(0) * pixel - 2.0f, cy = get_global_id(1) * pixel - 1.25f, x = 0, y = 0;\n"
    "  int n = 0;\n"
    "  for (; n < limit && x * x + y * y <= 4.0f; n++) {\n"
    "    float next = x * x - y * y + cx;\n"
    "    y = 2.0f * x * y + cy;\n"
    "    x = next;\n"
    "  }\n"
    "  steps[get_global_id(1) * get_global_size(0) + get_global_id(0)] = n;\n"
    "}\n";

static double median_time(cl_kernel kernel, cl_uint axes, const size_t *threads, int runs) {
    double times[MOST_RUNS];
    for (int run = 0; run < runs; run++) {
        CHECK(clFinish(queue));
        double start = now();
        CHECK(clEnqueueNDRangeKernel(queue, kernel, axes, NULL, threads, NULL, 0, NULL, NULL));
        CHECK(clFinish(queue));
        times[run] = now() - start;
    }
    return median(times, runs);
}

int main(void) {
    open_opencl(CL_DEVICE_TYPE_CPU);
    cl_program program = build(SOURCE, "");
    void *host = malloc(N * sizeof(float));

    cl_kernel saxpy = clCreateKernel(program, "saxpy", NULL);
    cl_mem x = filled(N, 0.5f), y = filled(N, 1);
    CHECK(clSetKernelArg(saxpy, 0, sizeof(float), &(float){2}));
    CHECK(clSetKernelArg(saxpy, 1, sizeof x, &x));
    CHECK(clSetKernelArg(saxpy, 2, sizeof y, &y));
    double seconds = median_time(saxpy, 1, (size_t[]){N}, 21);
    CHECK(clEnqueueReadBuffer(queue, y, CL_TRUE, 0, N * sizeof(float), host, 0, NULL, NULL));
    printf("saxpy %g %f\n", seconds, ((float *)host)[0] + ((float *)host)[N - 1]);

    cl_kernel mandelbrot = clCreateKernel(program, "mandelbrot", NULL);
    cl_mem steps = filled(SIDE * SIDE, 0);
    CHECK(clSetKernelArg(mandelbrot, 0, sizeof steps, &steps));
    CHECK(clSetKernelArg(mandelbrot, 1, sizeof(float), &(float){2.5f / SIDE}));
    CHECK(clSetKernelArg(mandelbrot, 2, sizeof(int), &(int){256}));
    seconds = median_time(mandelbrot, 2, (size_t[]){SIDE, SIDE}, 11);
    CHECK(clEnqueueReadBuffer(queue, steps, CL_TRUE, 0, SIDE * SIDE * sizeof(int), host, 0, NULL, NULL));
    long total = 0;
    for (int i = 0; i < SIDE * SIDE; i++) total += ((int *)host)[i];
    printf("mandelbrot %g %ld\n", seconds, total);
}
