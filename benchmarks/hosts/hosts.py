"""Launches and bulk copies from GraalPy: gleba [--jit] python hosts.py"""

import sys
import time
from array import array
from pathlib import Path

import gleba

sys.path.insert(0, str(Path(__file__).parents[1]))
from timing import median_time, time_per_call

BURSTS = 200
WARM_UP_SECONDS = 10
N = 256
COUNT = 64 << 20

saxpy = gleba.eval("""
kernel saxpy(a: f32, x: f32[], y: f32[], n: i32) {
  let i = global_id.x
  if i < n { y[i] = a * x[i] + y[i] }
}
saxpy
""")
sync = gleba.context().sync
x, y = gleba.ones(N), gleba.zeros(N)


def burst(count: int) -> None:
    for _ in range(count):
        saxpy(2.0, x, y, N, threads=N)


# The compiler starts cold, and the timed bursts alone would be over before it is done.
warm = time.perf_counter() + WARM_UP_SECONDS
while time.perf_counter() < warm:
    time_per_call(burst, sync, 10)
y.fill(0)
print("launch", time_per_call(burst, sync, BURSTS), y[-1] / BURSTS)

source = array("f", range(1000)) * (COUNT // 1000 + 1)
del source[COUNT:]
device = gleba.empty(COUNT)


def upload() -> None:
    device[:] = source


print("upload", median_time(upload, sync, 9), device[-1])
target = array("f", bytes(4 * COUNT))
print("download", median_time(lambda: device.read_into(target), sync, 9), target[-1])
