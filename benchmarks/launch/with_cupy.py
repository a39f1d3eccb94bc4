from pathlib import Path

import cupy

from timing import time_per_call

BURSTS = 200
saxpy = cupy.RawKernel(Path(__file__).with_name("kernels.cu").read_text(), "saxpy")
x, y = cupy.ones(256, cupy.float32), cupy.zeros(256, cupy.float32)
arguments = (cupy.float32(2), x, y, cupy.int32(256))


def burst(count: int) -> None:
    for _ in range(count):
        saxpy((1,), (256,), arguments)


print("launch", time_per_call(burst, cupy.cuda.Device().synchronize, BURSTS), float(y[-1]) / BURSTS)
