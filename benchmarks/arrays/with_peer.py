"""The work of arrays.gleba in CuPy, PyTorch or torch.compile, whichever the argument names."""

import importlib
import sys
import time
from collections.abc import Callable
from typing import Any

from timing import median_time, time_in_batches, time_per_call

Array = Any
PEER = sys.argv[1]
IS_CUPY = PEER == "CuPy"
xp = importlib.import_module("cupy" if IS_CUPY else "torch")
if not IS_CUPY:
    xp.set_default_device("cuda")
sync = xp.cuda.Device().synchronize if IS_CUPY else xp.cuda.synchronize


def noise(n: int, seed: int) -> Array:
    mask = 0xFFFFFFFF
    h = (xp.arange(n, dtype=xp.int64) * 0x9E3779B1 + seed) & mask
    h = ((h ^ (h >> 15)) * 0x2C1B3C6D) & mask
    h = ((h ^ (h >> 12)) * 0x297A2D39) & mask
    return xp.asarray((h ^ (h >> 15)) >> 8, dtype=xp.float32) / (1 << 24)


def sample(x: Array) -> float:
    return float(x.reshape(-1)[::100003].sum(dtype=xp.float64))


def prepare(work: Callable[..., Array]) -> Callable[..., Array]:
    prepared: Callable[..., Array] = xp.compile(work) if PEER == "torch.compile" else work
    return prepared


def report(name: str, work: Callable[..., Array], *operands: Array) -> None:
    prepared = prepare(work)
    result = sample(prepared(*operands))
    print(name, time_in_batches(lambda: prepared(*operands), sync), result)


def report_first_call(name: str, work: Callable[..., Array]) -> None:
    prepared = prepare(work)
    sync()
    start = time.perf_counter()
    result = prepared(p, q)
    sync()
    print(name, time.perf_counter() - start, sample(result))


def jacobi_step(u: Array) -> None:
    u[1:-1, 1:-1] = 0.25 * (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:])


def jacobi() -> None:
    u[:] = a[: 1 << 20].reshape(1024, 1024)
    for _ in range(1000):
        jacobi_step(u)


def small(count: int) -> None:
    for _ in range(count):
        p + q


a, b, c = (noise(1 << 28, seed) for seed in (1, 2, 3))
p, q = noise(32, 1), noise(32, 2)
report_first_call("first-expression", lambda p, q: xp.cos(p) * q + p)
report("chain", lambda a, b, c: xp.sqrt(a * a + b * b) * xp.exp(-c) + 2 * a, a, b, c)
report("distance", lambda a, b: ((a - b) * (a - b)).sum(), a, b)
report("sum", lambda a: a.sum(), a)

if PEER != "torch.compile":
    report("cumsum", lambda: a.cumsum(0))
    report("sort", lambda: xp.sort(a) if IS_CUPY else xp.sort(a, stable=True).values)
    left, right = a[: 1 << 26].reshape(8192, 8192), b[: 1 << 26].reshape(8192, 8192)
    report("product", lambda: left @ right)
    ordinary = a.get() if IS_CUPY else a.cpu().numpy()
    report("upload", lambda: xp.asarray(ordinary))
    print("small", time_per_call(small, sync, 100), sample(p + q))
    u = xp.zeros((1024, 1024), dtype=xp.float32)
    print("jacobi", median_time(jacobi, sync, 9), sample(u))

report_first_call("later-expression", lambda p, q: xp.tanh(p * q) / (1 + xp.abs(p - q)))
