from pathlib import Path

import numpy
import pyopencl
import pyopencl.array

from timing import time_per_call

BURSTS = 200
devices = [device for platform in pyopencl.get_platforms() for device in platform.get_devices()]
context = pyopencl.Context([next(device for device in devices if device.type & pyopencl.device_type.GPU)])
queue = pyopencl.CommandQueue(context)
saxpy = pyopencl.Program(context, Path(__file__).with_name("kernels.cl").read_text()).build().saxpy
# Declaring the scalars is PyOpenCL's fastest way to pass them.
saxpy.set_scalar_arg_dtypes([numpy.float32, None, None, numpy.int32])
x, y = (pyopencl.array.to_device(queue, numpy.full(256, value, numpy.float32)) for value in (1, 0))
arguments = (2.0, x.data, y.data, 256)


def burst(count: int) -> None:
    for _ in range(count):
        saxpy(queue, (256,), (256,), *arguments)


print("launch", time_per_call(burst, queue.finish, BURSTS), float(y.get()[-1]) / BURSTS)
