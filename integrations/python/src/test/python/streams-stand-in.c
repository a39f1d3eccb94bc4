/* Stands in for the CUDA driver: it runs nothing, and prints the calls that order work. Memory begins at 0x100000. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned long long word;
enum { INVALID_VALUE = 1, MEMORY_TYPE = 2, DEVICE_MEMORY = 2, FIRST = 0x100000, CAPTURING = 0xcab };

static word streams = 0x50, memory = FIRST, current, events, recorded[1024];

#define SAY(...) (printf(__VA_ARGS__), puts(""), fflush(stdout), 0)

int cuInit(unsigned flags) { return 0; }
int cuGetErrorName(int status, const char **text) { *text = "NAME"; return 0; }
int cuGetErrorString(int status, const char **text) { *text = "reason"; return 0; }
int cuDriverGetVersion(int *version) { *version = 13000; return 0; }
int cuDeviceGetCount(int *count) { *count = 1; return 0; }
int cuDeviceGet(int *device, int ordinal) { *device = 0; return 0; }
int cuDeviceGetName(char *name, int size, int device) { strcpy(name, "Stand-in"); return 0; }
int cuDeviceTotalMem_v2(size_t *bytes, int device) { *bytes = 1 << 30; return 0; }
int cuDeviceGetAttribute(int *value, int which, int device) { *value = 1024; return 0; }
int cuDevicePrimaryCtxRetain(word *context, int device) { *context = 1; return 0; }
int cuCtxGetCurrent(word *context) { *context = current; return 0; }
int cuCtxSetCurrent(word context) { current = context; return 0; }
int cuCtxSynchronize(void) { return SAY("host follows all"); }

int cuMemAlloc_v2(word *at, size_t bytes) { *at = memory; memory += FIRST; return 0; }
int cuMemsetD32Async(word at, unsigned value, size_t count, word stream) { return SAY("fill %llx on %llx", at, stream); }
int cuPointerGetAttribute(int *value, int which, word at) {
  *value = at >= FIRST && which == MEMORY_TYPE ? DEVICE_MEMORY : 0;
  return at >= FIRST ? 0 : INVALID_VALUE;
}

int cuStreamCreate(word *stream, unsigned flags) { *stream = streams++; return 0; }
int cuStreamGetCaptureInfo_v2(word stream, int *status) { *status = stream == CAPTURING; return 0; }
int cuStreamWaitEvent(word stream, word event, unsigned flags) { return SAY("%llx follows %llx", stream, recorded[event]); }
int cuEventCreate(word *event, unsigned flags) { *event = ++events; return 0; }
int cuEventRecord(word event, word stream) { recorded[event] = stream; return 0; }
int cuEventQuery(word event) { return 0; }
int cuEventSynchronize(word event) { return SAY("host follows %llx", recorded[event]); }
int cuEventDestroy_v2(word event) { return 0; }
