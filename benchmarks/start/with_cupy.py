import cupy

y = 2 * cupy.arange(1024, dtype=cupy.float32) + cupy.ones(1024, cupy.float32)
print("start -", float(y[1023]))
