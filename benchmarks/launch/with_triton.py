# mypy: disable-error-code="untyped-decorator"
import torch
import triton
import triton.language as tl

from timing import time_per_call

BURSTS = 60


@triton.jit
def saxpy(a: tl.tensor, x: tl.tensor, y: tl.tensor, n: tl.tensor) -> None:
    i = tl.program_id(0) * 256 + tl.arange(0, 256)
    tl.store(y + i, a * tl.load(x + i, i < n) + tl.load(y + i, i < n), i < n)


x, y = torch.ones(256, device="cuda"), torch.zeros(256, device="cuda")


def burst(count: int) -> None:
    for _ in range(count):
        saxpy[(1,)](2.0, x, y, 256)


print("launch", time_per_call(burst, torch.cuda.synchronize, BURSTS), float(y[-1]) / BURSTS)
