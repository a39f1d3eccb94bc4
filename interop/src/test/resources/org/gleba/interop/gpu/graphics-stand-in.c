/* Stands in for a CUDA driver that shares with OpenGL and Direct3D. Its device memory is the host's. Each mapping is at
   a new address, and takes its bytes from the OpenGL context of the calling thread, or from a Direct3D resource, which
   is a `direct3d` here. It prints the calls that concern sharing. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned long long word;
typedef struct { word bytes, width, height; char data[]; } direct3d;
typedef struct { unsigned name; direct3d *native; long bytes; char *mapped; } resource;
typedef struct { word x, y, z, level, type, host, address, array, context, pitch, height; } side;
typedef struct { side from, into; word width, rows, slices; } box;
enum { INVALID_VALUE = 1, ALREADY_MAPPED = 208, NOT_MAPPED = 211, NOT_AS_ARRAY = 212, NOT_AS_POINTER = 213 };
enum { NO_CONTEXT = 201, NO_GRAPHICS = 219, ARRAY = 3, FLOAT = 0x20, SURFACE = 4, GL_BUFFER_SIZE = 0x8764 };

static __thread word current;
static word streams, events, recorded_on[1000];
static resource resources[100];
static int registered;

#define SAY(...) (printf(__VA_ARGS__), puts(""), fflush(stdout), 0)
#define EGL(name) ((void *(*)())dlsym(dlopen("libEGL.so.1", RTLD_NOW), name))
#define GL(name) ((void (*)())EGL("eglGetProcAddress")(name))

int cuInit(unsigned flags) { return 0; }
int cuGetErrorName(int status, const char **text) { *text = "NAME"; return 0; }
int cuGetErrorString(int status, const char **text) { *text = "reason"; return 0; }
int cuDriverGetVersion(int *version) { *version = 13000; return 0; }
int cuDeviceGetCount(int *count) { *count = 1; return 0; }
int cuDeviceGet(int *device, int ordinal) { *device = ordinal; return 0; }
int cuDeviceGetName(char *name, int size, int device) { strcpy(name, "Stand-in"); return 0; }
int cuDeviceGetPCIBusId(char *text, int size, int device) { return INVALID_VALUE; }
int cuDeviceGetUuid_v2(void *uuid, int device) { return INVALID_VALUE; }
int cuDeviceTotalMem_v2(size_t *bytes, int device) { *bytes = 1 << 30; return 0; }
int cuDeviceGetAttribute(int *value, int which, int device) { *value = 1 << 20; return 0; }
int cuDevicePrimaryCtxRetain(word *context, int device) { *context = 1; return 0; }
int cuDevicePrimaryCtxRelease_v2(int device) { return 0; }
int cuCtxGetCurrent(word *context) { *context = current; return 0; }
int cuCtxSetCurrent(word context) { current = context; return 0; }

int cuMemAlloc_v2(void **memory, size_t bytes) { *memory = malloc(bytes); return 0; }
int cuMemHostAlloc(void **memory, size_t bytes, unsigned flags) { return cuMemAlloc_v2(memory, bytes); }
int cuMemFree_v2(void *memory) { free(memory); return 0; }
int cuMemFreeHost(void *memory) { return cuMemFree_v2(memory); }
int cuMemcpyAsync(void *into, void *from, size_t bytes, word stream) { memcpy(into, from, bytes); return 0; }
int cuMemsetD32Async(unsigned *at, unsigned value, size_t count, word stream) {
  while (count--) *at++ = value;
  return 0;
}
int cuStreamCreate(word *stream, unsigned flags) { *stream = ++streams; return 0; }
int cuStreamDestroy_v2(word stream) { return 0; }
int cuEventCreate(word *event, unsigned flags) { *event = ++events; return 0; }
int cuEventRecord(word event, word stream) { recorded_on[event] = stream; return 0; }
int cuEventDestroy_v2(word event) { return 0; }
int cuEventQuery(word event) { return 0; }
int cuEventSynchronize(word event) { return 0; }
int cuStreamWaitEvent(word stream, word event, unsigned flags) {
  return SAY("%llu waits for %llu", stream, recorded_on[event]);
}

static int number(resource *r) { return r - resources; }

int cuGraphicsGLRegisterBuffer(resource **made, unsigned name, unsigned flags) {
  if (!current) return NO_CONTEXT;
  if (!EGL("eglGetCurrentContext")() || getenv("REFUSE_GL")) return NO_GRAPHICS;
  *(*made = &resources[++registered]) = (resource){.name = name};
  GL("glGetNamedBufferParameteri64v")(name, GL_BUFFER_SIZE, &(*made)->bytes);
  return SAY("register %d", registered);
}

static int register_direct3d(int version, resource **made, direct3d *native, unsigned flags) {
  if (!current) return NO_CONTEXT;
  if (!native->bytes) return INVALID_VALUE;
  *(*made = &resources[++registered]) = (resource){.native = native, .bytes = native->bytes};
  return SAY("register %d of Direct3D %d%s", registered, version, flags & SURFACE ? " as a surface" : "");
}

int cuGraphicsD3D9RegisterResource(resource **r, direct3d *d, unsigned f) { return register_direct3d(9, r, d, f); }
int cuGraphicsD3D10RegisterResource(resource **r, direct3d *d, unsigned f) { return register_direct3d(10, r, d, f); }
int cuGraphicsD3D11RegisterResource(resource **r, direct3d *d, unsigned f) { return register_direct3d(11, r, d, f); }

int cuGraphicsUnregisterResource(resource *r) { return SAY("unregister %d%s", number(r), r->mapped ? " mapped" : ""); }

int cuGraphicsMapResources(unsigned count, resource **all, word stream) {
  if (!current) return NO_CONTEXT;
  printf("map");
  for (resource **r = all; r < all + count; r++) {
    if ((*r)->mapped) return ALREADY_MAPPED;
    if ((*r)->name && !EGL("eglGetCurrentContext")()) return NO_GRAPHICS;
    (*r)->mapped = malloc((*r)->bytes);
    if ((*r)->native) memcpy((*r)->mapped, (*r)->native->data, (*r)->bytes);
    else GL("glGetNamedBufferSubData")((*r)->name, 0L, (*r)->bytes, (*r)->mapped);
    printf(" %d", number(*r));
  }
  return SAY(" on %llu", stream);
}

/* The old mapping is spoilt and never freed, so that no later one can be where it was. */
int cuGraphicsUnmapResources(unsigned count, resource **all, word stream) {
  if (!current) return NO_CONTEXT;
  printf("unmap");
  for (resource **r = all; r < all + count; r++) {
    if (!(*r)->mapped) return NOT_MAPPED;
    if ((*r)->name && !EGL("eglGetCurrentContext")()) return NO_GRAPHICS;
    if ((*r)->native) memcpy((*r)->native->data, (*r)->mapped, (*r)->bytes);
    else GL("glNamedBufferSubData")((*r)->name, 0L, (*r)->bytes, (*r)->mapped);
    memset((*r)->mapped, 0xff, (*r)->bytes);
    (*r)->mapped = 0;
    printf(" %d", number(*r));
  }
  return SAY(" on %llu", stream);
}

int cuGraphicsResourceGetMappedPointer_v2(void **memory, size_t *bytes, resource *r) {
  *memory = r->mapped;
  *bytes = r->bytes;
  return !r->mapped ? NOT_MAPPED : r->native && r->native->width ? NOT_AS_POINTER : 0;
}

/* An array is its mapping, of floats with one channel. */
static resource *last_array;

int cuGraphicsSubResourceGetMappedArray(void **array, resource *r, unsigned layer, unsigned level) {
  *array = r->mapped;
  last_array = r;
  return !r->mapped ? NOT_MAPPED : r->native->width ? 0 : NOT_AS_ARRAY;
}

int cuArray3DGetDescriptor_v2(word *descriptor, void *array) {
  memcpy(descriptor, (word[]){last_array->native->width, last_array->native->height, 0, 1ULL << 32 | FLOAT}, 32);
  return 0;
}

int cuTexObjectCreate(word *object, word *description, void *settings, void *view) { *object = description[1]; return 0; }
int cuTexObjectDestroy(word object) { return 0; }
int cuCtxSynchronize(void) { return 0; }

static void *place(const side *s) { return (void *)(s->type == ARRAY ? s->array : s->address); }

int cuMemcpy3DAsync_v2(const box *b, word stream) {
  memcpy(place(&b->into), place(&b->from), b->width * b->rows * b->slices);
  return 0;
}
