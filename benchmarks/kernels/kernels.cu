extern "C" __global__ void setup(float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    x[i] = (i % 1021) / 1021.0f;
    y[i] = 1;
}

extern "C" __global__ void saxpy(float a, const float *__restrict__ x, float *__restrict__ y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = a * x[i] + y[i];
}

extern "C" __global__ void stencil(const float *__restrict__ src, float *__restrict__ dst, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x > 0 && y > 0 && x < width - 1 && y < height - 1) {
        int i = y * width + x;
        dst[i] = 0.2f * (src[i] + src[i - 1] + src[i + 1] + src[i - width] + src[i + width]);
    }
}
