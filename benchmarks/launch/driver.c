#include "launch/saxpy.h"

enum { BURSTS = 600 };

int main(int argc, char **argv) {
    open_saxpy(argv[argc - 1]);
    double times[BURSTS];
    for (int burst = 0; burst < BURSTS; burst++) {
        double start = now();
        launch_burst();
        times[burst] = (now() - start) / CALLS;
        CHECK(cuStreamSynchronize(stream));
    }
    printf("launch %g %f\n", median(times + BURSTS / 2, BURSTS / 2), element(y, n - 1) / BURSTS);
}
