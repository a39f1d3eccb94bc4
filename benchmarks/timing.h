// What the C peers share: a clock and a median.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *times, int count) {
    qsort(times, count, sizeof *times, ascending);
    return times[count / 2];
}

#define CHECK(call)                                           \
    do {                                                      \
        int status_ = (call);                                 \
        if (status_ != 0) {                                   \
            fprintf(stderr, "%s gave %d\n", #call, status_);  \
            exit(1);                                          \
        }                                                     \
    } while (0)
