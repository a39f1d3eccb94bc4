/* Stands in for a CUDA driver with graphs. It runs nothing, and prints the nodes of a capture with their edges. */
#include <stdio.h>
#include <stdlib.h>

typedef unsigned long long word;
enum { INVALID_VALUE = 1, ILLEGAL_STATE = 401, CAPTURE_UNSUPPORTED = 900, RELAXED = 2, SET = 1, PTX_VERSION = 5 };

#define SAY(...) (printf(__VA_ARGS__), fflush(stdout), 0)
#define NEW(name) int name(word *handle) { *handle = ++handles << 20; return 0; }
#define NOTHING(name) int name(void) { return 0; }

static word handles, current, capturing, nodes, tail[8];
static size_t tail_length;
static int chained;

static int setting(const char *name, int otherwise) { return getenv(name) ? atoi(getenv(name)) : otherwise; }

NEW(cuDevicePrimaryCtxRetain) NEW(cuMemAlloc_v2) NEW(cuStreamCreate) NEW(cuEventCreate) NEW(cuModuleLoadData)
NEW(cuModuleGetFunction) NEW(cuGraphInstantiateWithFlags)
NOTHING(cuInit) NOTHING(cuDevicePrimaryCtxRelease_v2) NOTHING(cuMemFree_v2) NOTHING(cuStreamDestroy_v2)
NOTHING(cuEventRecord) NOTHING(cuEventQuery) NOTHING(cuEventSynchronize) NOTHING(cuEventDestroy_v2)
NOTHING(cuStreamWaitEvent) NOTHING(cuModuleUnload) NOTHING(cuGraphDestroy) NOTHING(cuDeviceGet)

int cuGetErrorString(void) { return INVALID_VALUE; }
int cuDriverGetVersion(int *version) { *version = 13000; return 0; }
int cuDeviceGetCount(int *count) { *count = 1; return 0; }
int cuDeviceGetName(char *name) { *name = 0; return 0; }
int cuDeviceTotalMem_v2(size_t *bytes) { *bytes = 1 << 30; return 0; }
int cuDeviceGetAttribute(int *value, int which) { *value = which == 75 ? 9 : which == 76 ? 0 : which == 10 ? 32 : 1024; return 0; }
int cuFuncGetAttribute(int *value, int which) { *value = which == PTX_VERSION ? setting("PTX_VERSION", 90) : 1024; return 0; }
int cuCtxGetCurrent(word *context) { *context = current; return 0; }
int cuCtxSetCurrent(word context) { current = context; return 0; }

static int work(const char *name, word stream) {
  if (stream != capturing) return SAY("%s\n", name);
  if (nodes + 1 == (word)setting("REFUSED_NODE", 0)) return CAPTURE_UNSUPPORTED;
  printf("node %llu: %s", ++nodes, name);
  for (size_t i = 0; i < tail_length; i++) printf(chained ? " chained to %llu" : " after %llu", tail[i]);
  tail[0] = nodes, tail_length = 1, chained = 0;
  return SAY("\n");
}

int cuMemsetD32Async(word at, unsigned value, size_t count, word stream) { return work("fill", stream); }
int cuMemcpyAsync(word into, word from, size_t bytes, word stream) { return work("copy", stream); }
int cuLaunchKernel(word function, int x, int y, int z, int block_x, int block_y, int block_z, int shared, word stream) {
  return work("launch", stream);
}

int cuStreamBeginCapture_v2(word stream, int mode) {
  if (capturing || mode != RELAXED) return ILLEGAL_STATE;
  capturing = stream, nodes = 0, tail_length = 0;
  return 0;
}

int cuStreamUpdateCaptureDependencies_v2(word stream, word *list, const unsigned char *edge, size_t count, int flags) {
  if (stream != capturing || flags != SET || (edge && (edge[0] != 1 || edge[1] || edge[2] != 1))) return INVALID_VALUE;
  for (tail_length = 0; tail_length < count; tail_length++) tail[tail_length] = list[tail_length];
  chained = edge != NULL;
  return 0;
}

int cuStreamUpdateCaptureDependencies(word stream, word *list, size_t count, int flags) {
  return cuStreamUpdateCaptureDependencies_v2(stream, list, NULL, count, flags);
}

int cuStreamGetCaptureInfo_v2(word stream, int *status, word *id, word *graph, word **list, size_t *count) {
  *list = tail, *count = tail_length;
  return stream == capturing ? 0 : ILLEGAL_STATE;
}

int cuStreamEndCapture(word stream, word *graph) { *graph = ++handles, capturing = 0; return SAY("end\n"); }
int cuGraphLaunch(word graph, word stream) { return work("replay", stream); }
int cuGraphExecDestroy(word graph) { return SAY("destroy\n"); }
