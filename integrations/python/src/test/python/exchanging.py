"""What the tests of DLPack and the CUDA array interface share."""

import ctypes
from typing import Any

import gleba

add_one, saxpy, shifted, slow_fill = gleba.eval("""
kernel exchange_add_one(y) { y[global_id.x] += 1 }
kernel exchange_saxpy(a: f32, x: f32[], y: f32[]) { let i = global_id.x; y[i] = a * x[i] + y[i] }
kernel exchange_shifted(y: f32[], by: i32) { y[global_id.x + by] = 1 }
kernel exchange_slow_fill(y: f32[], value: f32, rounds: i32) {
  var state = u32(global_id.x)
  for round in 0..rounds { state = (state ^ (state >> 7)) * 1664525 + 1013904223 }
  y[global_id.x] = if state == 1 { 0 } else { value }
}
[exchange_add_one, exchange_saxpy, exchange_shifted, exchange_slow_fill]
""")

ROUNDS = 1 << 23
"""For `slow_fill`: tens of milliseconds on a GPU."""

Deleter = ctypes.CFUNCTYPE(None, ctypes.c_void_p)
_new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)(
    ("PyCapsule_New", ctypes.pythonapi)
)
capsule_name = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(("PyCapsule_GetName", ctypes.pythonapi))
_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
_NAME = b"dltensor_versioned"


class Managed(ctypes.Structure):
    """DLManagedTensorVersioned, with its DLTensor laid out flat."""

    _fields_ = (
        ("major", ctypes.c_uint32),
        ("minor", ctypes.c_uint32),
        ("manager", ctypes.c_void_p),
        ("deleter", Deleter),
        ("flags", ctypes.c_uint64),
        ("data", ctypes.c_void_p),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    )


def managed(capsule: object) -> Managed:
    return Managed.from_address(_pointer(capsule, _NAME))


class Producer:
    """Eight floats, described in any way, by a library that counts the calls of its deleter."""

    def __init__(self, shape: tuple[int, ...] = (8,), strides: tuple[int, ...] | None = None, **fields: Any) -> None:
        self.deleted = 0
        self.memory = (ctypes.c_float * 8)(*range(8))
        self.tensor = Managed(major=1, deleter=Deleter(self._delete), data=ctypes.addressof(self.memory))
        self.tensor.shape = (ctypes.c_int64 * len(shape))(*shape)
        if strides is not None:
            self.tensor.strides = (ctypes.c_int64 * len(strides))(*strides)
        for name, value in {"device_type": 1, "ndim": len(shape), "code": 2, "bits": 32, "lanes": 1, **fields}.items():
            setattr(self.tensor, name, value)

    def _delete(self, _: int) -> None:
        self.deleted += 1

    def __dlpack__(self, **_: object) -> object:
        return _new_capsule(ctypes.addressof(self.tensor), _NAME, None)


class Legacy:
    """An array as a library from before DLPack 1 has it."""

    def __init__(self, array: Any) -> None:
        self.array = array

    def __dlpack_device__(self) -> object:
        return self.array.__dlpack_device__()

    def __dlpack__(self, stream: object = None) -> Any:
        return self.array.__dlpack__(stream=stream)


class Interface:
    """An array with only the CUDA array interface."""

    def __init__(self, owner: Any = None, **changes: object) -> None:
        self.owner, self.changes = owner, changes

    @property
    def __cuda_array_interface__(self) -> dict[str, object]:
        return {**({} if self.owner is None else self.owner.__cuda_array_interface__), **self.changes}
