import time
from math import sqrt


def orbit(steps: int) -> float:
    x, y, vx, vy = 1.0, 0.0, 0.0, 1.1
    crossings = 0
    dt = 0.001
    for _ in range(steps):
        r = sqrt(x * x + y * y)
        pull = dt / (r * r * r)
        vx -= x * pull
        vy -= y * pull
        if y < 0 and y + vy * dt >= 0:
            crossings += 1
        x += vx * dt
        y += vy * dt
    return crossings + x


def area(steps: int) -> float:
    total = 0.0
    width = 1 / steps
    for step in range(steps):
        x = (step + 0.5) * width
        total += sqrt(1 - x * x)
    return total * width


for work in (area, orbit):
    start = time.perf_counter()
    result = work(100_000_000)
    print(work.__name__, time.perf_counter() - start, result)
