"""Launches, sharing and bulk copies from CPython. It needs the package, PyTorch and CuPy."""

import statistics
from collections.abc import Callable
from functools import partial
from typing import Any

import cupy
import gleba
import numpy
import torch

from timing import median_time, time_per_call

BURSTS = 600
TURNS = 200
N = 256
COUNT = 64 << 20

saxpy = gleba.eval("""
kernel saxpy(a: f32, x: f32[], y: f32[], n: i32) {
  let i = global_id.x
  if i < n { y[i] = a * x[i] + y[i] }
}
saxpy
""")
sync = torch.cuda.synchronize


def launches(name: str, x: Any, y: Any) -> None:
    def burst(count: int) -> None:
        for _ in range(count):
            saxpy(2.0, x, y, N, threads=N)

    print(f"launch/{name}", time_per_call(burst, sync, BURSTS), float(y[-1]) / BURSTS)


def sharing(name: str, share: Callable[[Any], Any], small: Any, large: Any) -> None:
    """The sizes take turns, so that neither is timed on colder code."""
    arrays = {"1KiB": small, "1GiB": large}
    turns = [{size: median_time(partial(share, x), sync, 1, 100) for size, x in arrays.items()} for _ in range(TURNS)]
    for size, array in arrays.items():
        seconds = statistics.median(turn[size] for turn in turns[TURNS // 2 :])
        print(f"{name}/{size}", seconds, float(share(array)[-1]))


launches("buffers", gleba.ones(N), gleba.zeros(N))
launches("torch", torch.ones(N, device="cuda"), torch.zeros(N, device="cuda"))
launches("cupy", cupy.ones(N, cupy.float32), cupy.zeros(N, cupy.float32))
with torch.cuda.stream(torch.cuda.Stream()):
    launches("torch-side-stream", torch.ones(N, device="cuda"), torch.zeros(N, device="cuda"))

sharing("from-torch", gleba.from_dlpack, torch.ones(1 << 8, device="cuda"), torch.ones(1 << 28, device="cuda"))
sharing("to-torch", torch.from_dlpack, gleba.ones(1 << 8), gleba.ones(1 << 28))

source = (numpy.arange(COUNT) % 1000).astype(numpy.float32)
device, target = gleba.empty(COUNT), numpy.zeros(COUNT, numpy.float32)


def upload() -> None:
    device[:] = source


print("upload", median_time(upload, sync, 9), device[-1])
print("download", median_time(lambda: device.read_into(target), sync, 9), float(target[-1]))
