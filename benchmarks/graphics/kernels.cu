// A particle is its place and its speed. All are multiples of 2^-16, so no sum is rounded.
extern "C" __global__ void setup(float4 *particles) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = i % 1024 * 128 - 65471, y = i / 1024 * 128 - 65471;
    particles[i] = make_float4(x / 65536, y / 65536, (i % 251 - 125) / 32768.0f, (i % 241 - 120) / 32768.0f);
}

extern "C" __global__ void move(float4 *particles) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 p = particles[i];
    if (fabsf(p.x + p.z) > 1) p.z = -p.z;
    if (fabsf(p.y + p.w) > 1) p.w = -p.w;
    particles[i] = make_float4(p.x + p.z, p.y + p.w, p.z, p.w);
}
