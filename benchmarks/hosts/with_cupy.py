import cupy
import numpy

from timing import median_time

COUNT = 64 << 20
sync = cupy.cuda.Device().synchronize
source = (numpy.arange(COUNT) % 1000).astype(numpy.float32)
device = cupy.empty(COUNT, cupy.float32)
target = numpy.zeros(COUNT, numpy.float32)

print("upload", median_time(lambda: device.set(source), sync, 9), float(device[-1]))
print("download", median_time(lambda: device.get(out=target), sync, 9), float(target[-1]))
