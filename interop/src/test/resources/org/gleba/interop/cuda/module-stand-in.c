/* The stand-in driver, with what modules need. A variable lies at its module's number and its initial: 0x1_63 is
   `count` in the first. */
#define cuLaunchKernel unusedLaunch
#define cuEventSynchronize unusedSynchronize
#include "stand-in.c"
#undef cuLaunchKernel
#undef cuEventSynchronize

int cuEventSynchronize(word event) IN_CONTEXT(0)
int cuEventDestroy_v2(word event) IN_CONTEXT(0)
int cuFuncSetAttribute(word function, int which, int value) IN_CONTEXT(SAY("allow %d", value))

int cuModuleLoadDataEx(word *module, const char *image, unsigned count, int *options, word *values)
  IN_CONTEXT(*module = ++modules, SAY("load %s with %u options", *image == 127 ? "cubin" : "PTX", count))
int cuModuleGetGlobal_v2(word *at, size_t *bytes, word module, const char *name)
  IN_CONTEXT(*at = module << 8 | name[0], *bytes = 8, 0)
int cuMemcpyAsync(word into, word from, size_t bytes, word stream)
  IN_CONTEXT(from < 0x1000 ? SAY("copy %llx to %llx", from, into) : SAY("write %llx to %llx", *(word *)from, into))

/* The arguments are a pointer, three 64-bit numbers in a struct, and a short. */
int cuLaunchKernel(word function, unsigned x, unsigned y, unsigned z, unsigned block_x, unsigned block_y,
                   unsigned block_z, unsigned shared, word stream, word **a, void **extra)
  IN_CONTEXT(SAY("launch %llu grid %u %u %u shared %u: %llx {%llu %llu %llu} %d", function, x, y, z, shared, *a[0],
                 a[1][0], a[1][1], a[1][2], *(short *)a[2]))
