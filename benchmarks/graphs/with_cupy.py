"""The Jacobi steps of graphs.gleba in CuPy: as a plain loop, or with the argument "CuPy graph" as a captured one."""

import sys

import cupy

from timing import median_time

start = (cupy.arange(1 << 20) % 1021).astype(cupy.float32).reshape(1024, 1024)
u = cupy.zeros((1024, 1024), dtype=cupy.float32)
sync = cupy.cuda.Device().synchronize


def jacobi() -> None:
    u[:] = start
    for _ in range(1000):
        u[1:-1, 1:-1] = 0.25 * (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:])


if sys.argv[1] == "CuPy graph":
    sync()
    with cupy.cuda.Stream(non_blocking=True) as stream:
        # A capture can neither compile nor allocate, so a plain run comes first.
        jacobi()
        stream.begin_capture()
        jacobi()
        seconds = median_time(stream.end_capture().launch, sync, 21)
else:
    seconds = median_time(jacobi, sync, 7)
print("jacobi", seconds, float(u.reshape(-1)[::1009].sum(dtype=cupy.float64)))
