// Host and device code of many kinds, side by side.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <limits>
#include <sys/time.h>
#include <type_traits>
#include <vector>
#include "cuda_runtime.h"
#include <cublas_v2.h>

using namespace std;
using namespace std::chrono;
using std::cout;
using std::vector;
namespace fs = std::filesystem;

#define M_PI 3.14159f
typedef unsigned long uint64_t;
#ifdef __CUDACC__
#define HD __host__ __device__ __forceinline__
#else
#define HD inline
#endif
#define CHECK(call) do { if ((call) != cudaSuccess) { std::cerr << #call; exit(1); } } while (0)

typedef std::vector<float> Floats;
using Clock = std::chrono::steady_clock;
static const std::string title = "a { title";
static cublasHandle_t handle;
int n = 1'000, *hostPointer = nullptr;
const int HOST_ONLY = 7;
const dim3 hostBlock(16, 16);
const unsigned count = time(nullptr);
constexpr int TILE = 4;
static const float WEIGHTS[] = {0.25f, 0.5f, 0.25f};
constexpr int twice(int n) { return 2 * n; }
static_assert(twice(TILE) == 8, "constexpr functions stay");
enum class Mode : uint8_t { Add, Scale = 4 };
typedef float (*Unary)(float);
typedef struct { float x, y; } Pair;

class Timer {
public:
    Timer() : start_(Clock::now()), laps_{} {}
    virtual void report(std::ostream& out) const = 0;
private:
    Clock::time_point start_;
    std::vector<double> laps_;
};

struct __align__(16) Vec {
    float x, y, z;
    static int made;
    Vec() {}
    HD Vec(float a) : x(a), y{a}, z(a) {}
    Vec(const Vec&) = default;
    HD float operator()(int i) const { return i ? y : x; }
    HD bool operator<(const Vec& other) const { return x < other.x; }
    __device__ float sum() const;
    void print() const { std::cout << x << R"(})" << '}'; }
    friend std::ostream& operator<<(std::ostream& out, const Vec& v) { return out << v.x; }
};
int Vec::made = 0;
const Vec hostOrigin(0.0f);
__device__ float Vec::sum() const { return x + y + z; }

struct Doubler { __device__ float operator()(float x) const { return fmaf(x, 2.0f, 0.0f); } };
template <class T> struct Wide { using type = T; };
template <> struct Wide<float> { using type = double; };

__constant__ Vec origin;
__constant__ float taps[3] = {1, 2, 3}, gain;
namespace counters { __device__ unsigned hits; }
extern __shared__ float scratch[];

float blend(float a, float b) { return std::max(a, b) + rand(); }
__device__ float blend(float a) { return std::min(a, 1.0f) + std::sqrt(a) + sqrt(a) + max(a, 0.0f); }

namespace outer::inner {
namespace {
__global__ void __launch_bounds__(128, 2) nested(const float* __restrict__ in, float* out, int n = 4) {
    out[n] = blend(in[0]) * WEIGHTS[n] * M_PI + origin.sum() + taps[n] * gain + scratch[0];
}
}
}

extern "C" {
__global__ void limits(float* out, uint64_t count, Pair, int64_t wide[]) {
    constexpr float lowest = -std::numeric_limits<float>::infinity();
    static_assert(numeric_limits<int>::min() == INT_MIN && numeric_limits<uint8_t>::max() == UINT8_MAX, "");
    static_assert(offsetof(Pair, y) == 4 && INFINITY > FLT_MAX, "");
    out[count] = std::isnan(out[0]) ? lowest : NAN;
    wide[0] = INT64_C(1) << 40;
}
void launchLimits(float* out) { limits<<<1, 1>>>(out, 0, {}, nullptr); }
}

template <class T, class Op = Doubler, int N = (TILE > 2), typename = std::enable_if_t<std::is_floating_point_v<T>>>
__global__ void apply(T* x, std::array<T, 2> range) { x[N] = std::clamp<T>(Op()(x[0]), range[0], range[1]); }
template __global__ void apply<float>(float*, std::array<float, 2>);
template <class T> void launch(T* x) { apply<T, Doubler><<<1, 1>>>(x, {}); }
template void launch<float>(float*);

#define FILL(T) \
    __global__ void fill_##T(T* x, T value) { x[threadIdx.x] = value; } \
    void launch_##T(T* x) { fill_##T<<<1, 1>>>(x, 0); }
FILL(int)
FILL(float)

#if defined(WIDE) && WIDE > 1
__global__ void branches(double* wide) {
#else
__global__ void branches(float* narrow) {
#endif
}

#if 0
it isn't code {
#endif
#ifdef __NOT_KNOWN_HERE__
__global__ void absent() {}
#endif

int main(int argc, char** argv) try {
#pragma omp parallel for
    for (int i = 0; i < HOST_ONLY; i++) {
        CHECK(cudaDeviceSynchronize());
    }
} catch (const std::exception& e) {
    return 1;
}
