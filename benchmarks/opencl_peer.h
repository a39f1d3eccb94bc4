// Opens the first OpenCL device of a type, with one queue.
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>

#include "timing.h"

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

static void open_opencl(cl_device_type type) {
    cl_platform_id platforms[8];
    cl_uint count;
    CHECK(clGetPlatformIDs(8, platforms, &count));
    for (cl_uint i = 0; i < count && !device; i++) clGetDeviceIDs(platforms[i], type, 1, &device, NULL);
    CHECK(device == NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
}

static cl_program build(const char *source, const char *options) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    CHECK(clBuildProgram(program, 1, &device, options, NULL, NULL));
    return program;
}

static cl_mem filled(size_t count, float value) {
    cl_int status;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, count * sizeof value, NULL, &status);
    CHECK(status);
    CHECK(clEnqueueFillBuffer(queue, buffer, &value, sizeof value, 0, count * sizeof value, 0, NULL, NULL));
    return buffer;
}

static float element(cl_mem buffer, size_t index) {
    float value;
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, index * sizeof value, sizeof value, &value, 0, NULL, NULL));
    return value;
}
