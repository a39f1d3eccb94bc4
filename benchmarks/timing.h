// What the C peers share: a clock, a median and a way to read source.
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

static const char *read_source(const char *path) {
    static char text[1 << 16];
    FILE *file = fopen(path, "r");
    CHECK(file == NULL);
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    fclose(file);
    return text;
}
