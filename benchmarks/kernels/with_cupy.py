"""The same work as CuPy's users write it."""

from collections.abc import Callable

import cupy

from timing import median_time

SIDE = 1 << 14
x = (cupy.arange(SIDE * SIDE, dtype=cupy.int32) % 1021).astype(cupy.float32) / 1021
y = cupy.empty_like(x)
src, dst = x.reshape(SIDE, SIDE), y.reshape(SIDE, SIDE)


def saxpy() -> None:
    y[:] = 2 * x + y


def stencil() -> None:
    dst[1:-1, 1:-1] = 0.2 * (src[1:-1, 1:-1] + src[1:-1, :-2] + src[1:-1, 2:] + src[:-2, 1:-1] + src[2:, 1:-1])


def report(work: Callable[[], None], repeats: int) -> None:
    y.fill(1)
    seconds = median_time(work, cupy.cuda.Device().synchronize, 5, repeats)
    print(work.__name__, seconds, float(y[::1000003].sum(dtype=cupy.float64)))


# The result of saxpy counts its calls, and that of the stencil does not.
report(saxpy, 200)
report(stencil, 20)
