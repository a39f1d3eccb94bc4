// Three small kernels, as CUDA C++ and as OpenCL C, whose parameters hide behind typedefs and structs.
#ifdef __OPENCL_VERSION__
#define KERNEL kernel
#define GLOBAL global
#define ID get_global_id(0)
#else
#define KERNEL extern "C" __global__
#define GLOBAL
#define ID (blockIdx.x * blockDim.x + threadIdx.x)
#endif

typedef float real;
typedef struct { real x, y, vx, vy; int alive; } Particle;
typedef struct { real step, drag; unsigned count; } Settings;

KERNEL void advance(GLOBAL Particle *particles, Settings settings) {
    if (ID >= settings.count || !particles[ID].alive) return;
    Particle p = particles[ID];
    real slowing = exp(-settings.drag * settings.step * sqrt(p.vx * p.vx + p.vy * p.vy));
    p.vx *= slowing;
    p.vy *= slowing;
    p.x += p.vx * settings.step;
    p.y += p.vy * settings.step;
    particles[ID] = p;
}

KERNEL void blur(GLOBAL const real *from, GLOBAL real *into, int n, int radius) {
    int i = ID;
    real sum = 0;
    for (int j = max(i - radius, 0); j <= min(i + radius, n - 1); j++) sum += from[j];
    if (i < n) into[i] = sum / (2 * radius + 1);
}

// Each build has another ROUND, so that no cache knows it.
KERNEL void stamp(GLOBAL real *out) { out[ID] = ROUND; }
