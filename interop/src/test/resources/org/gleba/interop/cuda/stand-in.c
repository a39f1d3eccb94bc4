/* Stands in for the CUDA driver: it runs nothing, prints the calls that matter, and insists on a current context.
   cuEventElapsedTime is left out on purpose. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned long long word;
enum { OUT_OF_MEMORY = 2, INVALID_IMAGE = 200, INVALID_CONTEXT = 201, NOT_READY = 600, ILLEGAL_ADDRESS = 700 };
enum { PRIMARY = 0x100, CREATED = 0x200, MEMORY = 1 << 20 };

static __thread word current;
static int modules;

#define SAY(...) (printf(__VA_ARGS__), puts(""), fflush(stdout), 0)
#define IN_CONTEXT(...) { return current ? (__VA_ARGS__) : INVALID_CONTEXT; }

static int setting(const char *name) { return getenv(name) ? atoi(getenv(name)) : 0; }

int cuInit(unsigned flags) { return setting("INIT_STATUS"); }
int cuGetErrorName(int status, const char **text) { *text = "NAME"; return 0; }
int cuGetErrorString(int status, const char **text) { *text = "reason"; return 0; }
int cuDriverGetVersion(int *version) { *version = 13000; return 0; }
int cuDeviceGetCount(int *count) { *count = 1; return 0; }
int cuDeviceGet(int *device, int ordinal) { *device = 7; return 0; }
int cuDeviceGetName(char *name, int size, int device) { strcpy(name, "Stand-in"); return 0; }
int cuDeviceTotalMem_v2(size_t *bytes, int device) { *bytes = MEMORY; return 0; }
int cuDeviceGetAttribute(int *value, int which, int device) {
  *value = which == 75 ? 9 : which == 76 ? 0 : which == 12 ? 65536 : 1024;
  return 0;
}

int cuDevicePrimaryCtxRetain(word *context, int device) { *context = PRIMARY; return SAY("retain %d", device); }
int cuDevicePrimaryCtxRelease_v2(int device) { return SAY("release %d", device); }
int cuCtxCreate_v2(word *context, unsigned flags, int device) { current = *context = CREATED; return SAY("create"); }
int cuCtxPopCurrent_v2(word *context) { *context = current; current = 0; return 0; }
int cuCtxDestroy_v2(word context) { return SAY("destroy %llx", context); }
int cuCtxGetCurrent(word *context) { *context = current; return 0; }
int cuCtxSetCurrent(word context) { current = context; return SAY("enter %llx", context); }

int cuMemGetInfo_v2(size_t *free, size_t *total) IN_CONTEXT(*free = MEMORY / 2, *total = MEMORY, 0)
int cuMemAlloc_v2(word *memory, size_t bytes) IN_CONTEXT(*memory = 0x1000, bytes > MEMORY ? OUT_OF_MEMORY : 0)
int cuMemAllocManaged(word *memory, size_t bytes, unsigned flags) IN_CONTEXT(*memory = 0x2000, 0)
int cuMemHostAlloc(word *host, size_t bytes, unsigned flags) IN_CONTEXT(*host = 0x3000, SAY("lock flags %u", flags))
int cuMemHostGetDevicePointer_v2(word *memory, word host, unsigned flags) IN_CONTEXT(*memory = host + 0x1000, 0)
int cuMemFree_v2(word memory) IN_CONTEXT(SAY("free %llx", memory))
int cuMemFreeHost(word host) IN_CONTEXT(SAY("unlock %llx", host))
int cuMemsetD16Async(word at, unsigned short value, size_t count, word stream)
  IN_CONTEXT(SAY("fill %llx with %zu of %x", at, count, value))

int cuStreamCreate(word *stream, unsigned flags) IN_CONTEXT(*stream = 0x50, SAY("stream flags %u", flags))
int cuEventCreate(word *event, unsigned flags) IN_CONTEXT(*event = 0x60, SAY("event flags %u", flags))
int cuEventRecord(word event, word stream) IN_CONTEXT(0)
int cuEventQuery(word event) IN_CONTEXT(NOT_READY)
int cuEventSynchronize(word event) IN_CONTEXT(ILLEGAL_ADDRESS)

int cuModuleLoadData(word *module, const char *image)
  IN_CONTEXT(*module = ++modules, memcmp(image, "\177ELF", 4) || modules == setting("REJECT_MODULE") ? INVALID_IMAGE : 0)
int cuModuleGetFunction(word *function, word module, const char *name) IN_CONTEXT(*function = module, 0)
int cuFuncGetAttribute(int *value, int which, word function) IN_CONTEXT(*value = function == 1 ? 256 : 1024, 0)
int cuModuleUnload(word module) IN_CONTEXT(SAY("unload %llu", module))

/* The arguments are a pointer, a number, three thread counts and the origin. */
int cuLaunchKernel(word function, unsigned x, unsigned y, unsigned z, unsigned block_x, unsigned block_y,
                   unsigned block_z, unsigned shared, word stream, int **a, void **extra)
  IN_CONTEXT(SAY("launch %llu grid %u %u %u block %u %u %u: %llx %d threads %d %d %d origin %d %d", function, x, y, z,
                 block_x, block_y, block_z, *(word *)a[0], *a[1], *a[2], *a[3], *a[4], a[5][0], a[5][1]))
