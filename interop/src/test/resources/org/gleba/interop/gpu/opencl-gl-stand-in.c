/* Adds cl_khr_gl_sharing to the machine's OpenCL, which it is linked to. Acquiring and releasing copy the bytes from and
   to the OpenGL context of the calling thread. It prints the calls that concern sharing. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXTENSIONS = 0x1030, GL_CONTEXT = 0x2008, EGL_DISPLAY = 0x2009, BAD_SHAREGROUP = -1000, GL_BUFFER_SIZE = 0x8764 };

static struct { void *memory; unsigned name; long bytes; } shared[100];
static int count, released;

#define SAY(...) (printf(__VA_ARGS__), puts(""), fflush(stdout), 0)
#define CL(type, name) ((type(*)())dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), name))
#define EGL(name) ((void *(*)())dlsym(dlopen("libEGL.so.1", RTLD_NOW), name))
#define GL(name) ((void (*)())EGL("eglGetProcAddress")(name))

int clGetDeviceInfo(void *device, unsigned which, size_t room, void *value, size_t *size) {
  static const char listed[] = "cl_khr_fp64 cl_khr_gl_sharing";
  if (which != EXTENSIONS) return CL(int, "clGetDeviceInfo")(device, which, room, value, size);
  if (value) memcpy(value, listed, room < sizeof listed ? room : sizeof listed);
  if (size) *size = sizeof listed;
  return 0;
}

void *clCreateContext(const long *given, unsigned devices, void *list, void *notify, void *data, int *status) {
  if (given[2] && (given[2] != GL_CONTEXT || given[3] != (long)EGL("eglGetCurrentContext")() ||
                   given[4] != EGL_DISPLAY || given[5] != (long)EGL("eglGetCurrentDisplay")() || given[6])) {
    *status = BAD_SHAREGROUP;
    return 0;
  }
  SAY(given[2] ? "context beside OpenGL" : "plain context");
  return CL(void *, "clCreateContext")((long[]){given[0], given[1], 0}, devices, list, notify, data, status);
}

void *clCreateFromGLBuffer(void *context, long flags, unsigned name, int *status) {
  shared[++count].name = name;
  GL("glGetNamedBufferParameteri64v")(name, GL_BUFFER_SIZE, &shared[count].bytes);
  SAY("register %d", count);
  return shared[count].memory = CL(void *, "clCreateBuffer")(context, flags, shared[count].bytes, NULL, status);
}

static int move(const char *what, int inward, void *queue, unsigned n, void **objects) {
  printf("%s", what);
  for (int i = 1; i <= count; i++)
    for (unsigned j = 0; j < n; j++)
      if (shared[i].memory == objects[j]) {
        char bytes[shared[i].bytes];
        if (inward) GL("glGetNamedBufferSubData")(shared[i].name, 0L, sizeof bytes, bytes);
        const char *copy = inward ? "clEnqueueWriteBuffer" : "clEnqueueReadBuffer";
        CL(int, copy)(queue, objects[j], 1, 0L, sizeof bytes, bytes, 0, NULL, NULL);
        if (!inward) GL("glNamedBufferSubData")(shared[i].name, 0L, sizeof bytes, bytes);
        printf(" %d", i);
      }
  return SAY("%s", "");
}

int clEnqueueAcquireGLObjects(void *queue, unsigned n, void **objects) { return move("acquire", 1, queue, n, objects); }

int clEnqueueReleaseGLObjects(void *queue, unsigned n, void **objects) {
  released = 1;
  return move("release", 0, queue, n, objects);
}

int clFinish(void *queue) {
  if (released) released = SAY("finish");
  return CL(int, "clFinish")(queue);
}
