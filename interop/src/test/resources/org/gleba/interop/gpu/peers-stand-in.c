/* Stands in for a CUDA driver with two GPUs that are peers. It moves no bytes, and prints the calls that order work
   or cross a context. Contexts are 1 and 2; a stream or an event is its context's number times 100, plus a count. */
#include <stdio.h>
#include <string.h>

typedef unsigned long long word;
typedef struct { unsigned char bytes[64]; } key;
typedef struct { word x, y, z, level, type, host, address, array, context, pitch, height; } side;
typedef struct { side from, into; word width, rows, slices; } box;
enum { INVALID_VALUE = 1, ALREADY_ENABLED = 704, NOT_ENABLED = 705, OPENED = 0x900000, OPENED_BYTES = 512 };

static __thread word current;
static word streams[3], allocations[3], events, recorded_on[1000], enabled[3];

#define SAY(...) (printf("%llu: ", current), printf(__VA_ARGS__), puts(""), fflush(stdout), 0)

int cuInit(unsigned flags) { return 0; }
int cuGetErrorName(int status, const char **text) { *text = "NAME"; return 0; }
int cuGetErrorString(int status, const char **text) { *text = "reason"; return 0; }
int cuDriverGetVersion(int *version) { *version = 13000; return 0; }
int cuDeviceGetCount(int *count) { *count = 2; return 0; }
int cuDeviceGet(int *device, int ordinal) { *device = ordinal; return 0; }
int cuDeviceGetName(char *name, int size, int device) { strcpy(name, "Stand-in"); return 0; }
int cuDeviceTotalMem_v2(size_t *bytes, int device) { *bytes = 1 << 30; return 0; }
int cuDeviceGetAttribute(int *value, int which, int device) { *value = 1 << 20; return 0; }
int cuDevicePrimaryCtxRetain(word *context, int device) { *context = device + 1; return 0; }
int cuCtxGetCurrent(word *context) { *context = current; return 0; }
int cuCtxSetCurrent(word context) { current = context; return 0; }

int cuMemAlloc_v2(word *memory, size_t bytes) { *memory = current << 24 | ++allocations[current] << 20; return 0; }
int cuMemFree_v2(word memory) { return SAY("free %llx", memory); }
int cuMemsetD32Async(word at, unsigned value, size_t count, word stream) { return SAY("fill on %llu", stream); }
int cuStreamCreate(word *stream, unsigned flags) { *stream = current * 100 + streams[current]++; return 0; }
int cuStreamDestroy_v2(word stream) { return 0; }
int cuEventCreate(word *event, unsigned flags) { *event = ++events; return 0; }
int cuEventRecord(word event, word stream) { recorded_on[event] = stream; return stream / 100 != current; }
int cuEventDestroy_v2(word event) { return 0; }
int cuEventSynchronize(word event) { return SAY("host waits for %llu", recorded_on[event]); }
int cuStreamWaitEvent(word stream, word event, unsigned flags) {
  return SAY("%llu waits for %llu", stream, recorded_on[event]);
}

int cuDeviceCanAccessPeer(int *can, int device, int peer) { *can = device != peer; return 0; }
int cuCtxEnablePeerAccess(word peer, unsigned flags) {
  return enabled[current]++ ? ALREADY_ENABLED : SAY("enable %llu", peer);
}
int cuCtxDisablePeerAccess(word peer) {
  return enabled[current] ? (enabled[current] = 0, SAY("disable %llu", peer)) : NOT_ENABLED;
}
int cuMemcpyPeerAsync(word into, word into_context, word from, word from_context, size_t bytes, word stream) {
  return SAY("copy %zu from %llx of %llu to %llx of %llu on %llu", bytes, from, from_context, into, into_context, stream);
}
int cuMemcpy3DPeerAsync(const box *b, word stream) {
  return SAY("copy %llux%llux%llu from %llx (%llux%llu) of %llu to %llx (%llux%llu) of %llu on %llu", b->width, b->rows,
             b->slices, b->from.address, b->from.pitch, b->from.height, b->from.context, b->into.address, b->into.pitch,
             b->into.height, b->into.context, stream);
}

/* A key is good if its last byte is 1. */
int cuIpcGetMemHandle(key *made, word memory) { *made = (key){.bytes[63] = 1}; return SAY("export %llx", memory); }
int cuIpcOpenMemHandle_v2(word *memory, key given, unsigned flags) {
  *memory = OPENED;
  return given.bytes[63] == 1 && flags == 1 ? SAY("open") : INVALID_VALUE;
}
int cuMemGetAddressRange_v2(word *base, size_t *bytes, word memory) { *base = OPENED; *bytes = OPENED_BYTES; return 0; }
int cuIpcCloseMemHandle(word memory) { return SAY("close"); }
int cuIpcOpenEventHandle(word *event, key given) {
  recorded_on[*event = ++events] = 999;
  return given.bytes[63] != 1;
}
