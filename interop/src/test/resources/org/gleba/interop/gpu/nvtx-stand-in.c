/* Prints the NVTX calls that it gets. */
#include <stdio.h>

int nvtxRangePushA(const char *message) {
    printf("push %s\n", message);
    return fflush(stdout);
}

int nvtxRangePop(void) {
    puts("pop");
    return fflush(stdout);
}
