/* Stands in for both cuBLAS and cuFFT. It computes on host memory by the documented layouts, refuses what they refuse,
   and prints the calls that matter. Only f32 and f64 are supported. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAY(...) (printf(__VA_ARGS__), puts(""), fflush(stdout), 0)

static int setting(const char *name) { return getenv(name) ? atoi(getenv(name)) : 0; }

static double load(const void *x, int wide, long i) { return wide ? ((double *)x)[i] : ((float *)x)[i]; }

static void store(void *x, int wide, long i, double value) {
  if (wide) ((double *)x)[i] = value;
  else ((float *)x)[i] = value;
}

enum { INVALID_VALUE = 7, NOT_SUPPORTED = 15, R_32F = 0, R_64F = 1, COMPUTE_32F = 68, COMPUTE_64F = 70, FULL_SUMS = 16 };

typedef struct { long stream; void *work; int mode; } Blas;

const char *cublasGetStatusName(int status) { return "NAME"; }
int cublasCreate_v2(Blas **blas) { *blas = calloc(1, sizeof(Blas)); return SAY("create"), setting("CREATE_STATUS"); }
int cublasDestroy_v2(Blas *blas) { free(blas); return SAY("destroy"); }
int cublasSetMathMode(Blas *blas, int mode) { blas->mode = mode; return 0; }
int cublasSetStream_v2(Blas *blas, long stream) { blas->stream = stream; blas->work = 0; return 0; }
int cublasSetWorkspace_v2(Blas *blas, void *work, size_t bytes) { blas->work = memset(work, 0xff, bytes); return 0; }

int cublasGemmStridedBatchedEx(Blas *blas, int turn_a, int turn_b, int m, int n, int k, const void *alpha,
                               const void *a, int type_a, int lda, long long stride_a, const void *b, int type_b,
                               int ldb, long long stride_b, const void *beta, void *c, int type_c, int ldc,
                               long long stride_c, int count, int sums, int algorithm) {
  int wide = type_c == R_64F;
  if (!blas->work || blas->mode != FULL_SUMS || algorithm != -1 || type_a != type_c || type_b != type_c ||
      sums != (wide ? COMPUTE_64F : COMPUTE_32F) || lda < (turn_a ? k : m) || ldb < (turn_b ? n : k) || ldc < m ||
      load(beta, wide, 0) != 0)
    return INVALID_VALUE;
  if (type_c != R_32F && !wide) return NOT_SUPPORTED;
  for (long p = 0; p < count; p++)
    for (long i = 0; i < m; i++)
      for (long j = 0; j < n; j++) {
        double sum = 0;
        for (long t = 0; t < k; t++)
          sum += load(a, wide, p * stride_a + (turn_a ? t + i * lda : i + t * lda)) *
                 load(b, wide, p * stride_b + (turn_b ? j + t * ldb : t + j * ldb));
        store(c, wide, p * stride_c + i + j * ldc, load(alpha, wide, 0) * sum);
      }
  return SAY("gemm on %ld", blas->stream), setting("RUN_STATUS");
}

int cublasGemmEx(Blas *blas, int turn_a, int turn_b, int m, int n, int k, const void *alpha, const void *a, int type_a,
                 int lda, const void *b, int type_b, int ldb, const void *beta, void *c, int type_c, int ldc, int sums,
                 int algorithm) {
  return cublasGemmStridedBatchedEx(blas, turn_a, turn_b, m, n, k, alpha, a, type_a, lda, 0, b, type_b, ldb, 0, beta, c,
                                    type_c, ldc, 0, 1, sums, algorithm);
}

enum { INVALID_PLAN = 1, NO_WORKSPACE = 13, C2C = 0x29, Z2Z = 0x69, WORK_BYTES = 100 };

static struct { long n, in_stride, in_distance, out_stride, out_distance, count, stream; void *work; int type, own_work; } plans[256];
static int made;

int cufftCreate(int *plan) { plans[*plan = ++made].own_work = 1; return 0; }
int cufftDestroy(int plan) { plans[plan].type = 0; return SAY("drop %d", plan); }
int cufftSetAutoAllocation(int plan, int own_work) { plans[plan].own_work = own_work; return 0; }
int cufftSetStream(int plan, long stream) { plans[plan].stream = stream; return 0; }
int cufftSetWorkArea(int plan, void *work) { plans[plan].work = work; return 0; }

int cufftMakePlanMany64(int plan, int rank, long long *n, long long *in_sizes, long long in_stride,
                        long long in_distance, long long *out_sizes, long long out_stride, long long out_distance,
                        int type, long long count, size_t *work_bytes) {
  if (rank != 1 || !in_sizes || !out_sizes || plans[plan].own_work) return INVALID_PLAN;
  plans[plan] = (typeof(plans[0])){*n, in_stride, in_distance, out_stride, out_distance, count, .type = type};
  *work_bytes = WORK_BYTES;
  return SAY("plan %d", plan), setting("CREATE_STATUS");
}

static int run(int plan, int type, const void *in, void *out, int direction) {
  typeof(plans[0]) p = plans[plan];
  if (p.type != type) return INVALID_PLAN;
  if (!p.work) return NO_WORKSPACE;
  memset(p.work, 0xff, WORK_BYTES);
  plans[plan].work = 0;
  for (long line = 0; line < p.count; line++)
    for (long k = 0; k < p.n; k++) {
      double re = 0, im = 0;
      for (long j = 0; j < p.n; j++) {
        long from = 2 * (line * p.in_distance + j * p.in_stride);
        double x = load(in, type == Z2Z, from), y = load(in, type == Z2Z, from + 1);
        double angle = direction * 6.283185307179586 * (j * k % p.n) / p.n;
        re += x * cos(angle) - y * sin(angle);
        im += x * sin(angle) + y * cos(angle);
      }
      long into = 2 * (line * p.out_distance + k * p.out_stride);
      store(out, type == Z2Z, into, re);
      store(out, type == Z2Z, into + 1, im);
    }
  return SAY("fft on %ld", p.stream), setting("RUN_STATUS");
}

int cufftExecC2C(int plan, void *in, void *out, int direction) { return run(plan, C2C, in, out, direction); }
int cufftExecZ2Z(int plan, void *in, void *out, int direction) { return run(plan, Z2Z, in, out, direction); }
