"""What the Python peers share."""

import math
import statistics
import time
from collections.abc import Callable


def median_time(work: Callable[[], object], sync: Callable[[], object], runs: int, repeats: int = 1) -> float:
    """The median wall time of `work` to completion, over runs that each do it `repeats` times."""
    times = []
    for _ in range(runs):
        sync()
        start = time.perf_counter()
        for _ in range(repeats):
            work()
        sync()
        times.append((time.perf_counter() - start) / repeats)
    return statistics.median(times)


def time_in_batches(work: Callable[[], object], sync: Callable[[], object]) -> float:
    """The median time of `work` in batches of a tenth of a second, which hide the host's share of the first call."""
    roughly = median_time(work, sync, 1, math.ceil(0.1 / median_time(work, sync, 3)))
    return median_time(work, sync, 5, math.ceil(0.1 / roughly))


def time_per_call(burst: Callable[[int], object], sync: Callable[[], object], bursts: int) -> float:
    """The median host time for one call in a burst of 500, over the later half of the bursts."""
    times = []
    for _ in range(bursts):
        start = time.perf_counter()
        burst(500)
        times.append((time.perf_counter() - start) / 500)
        sync()
    return statistics.median(times[bursts // 2 :])
