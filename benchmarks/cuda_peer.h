// Opens the first CUDA device as Gleba does: its primary context, and a stream that waits for no other.
#include <cuda.h>

#include "timing.h"

static CUmodule module;
static CUstream stream;

static void open_cuda(const char *cubin) {
    CUdevice device;
    CUcontext context;
    CHECK(cuInit(0));
    CHECK(cuDeviceGet(&device, 0));
    CHECK(cuDevicePrimaryCtxRetain(&context, device));
    CHECK(cuCtxSetCurrent(context));
    CHECK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
    if (cubin) CHECK(cuModuleLoad(&module, cubin));
}

static CUfunction kernel(const char *name) {
    CUfunction function;
    CHECK(cuModuleGetFunction(&function, module, name));
    return function;
}

static float element(CUdeviceptr buffer, size_t index) {
    float value;
    CHECK(cuStreamSynchronize(stream));
    CHECK(cuMemcpyDtoH(&value, buffer + index * sizeof value, sizeof value));
    return value;
}
