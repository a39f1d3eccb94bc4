"""DLPack's structs, and the capsules that they travel in."""

from __future__ import annotations

import ctypes
import struct
import sys
from collections import deque
from typing import Any

from gleba._errors import error
from gleba._foreign import COMMON_STREAM, Array, Layout

CPU, CUDA, CUDA_HOST, CUDA_MANAGED = 1, 2, 3, 13
VERSION = (1, 0)

_TENSOR = struct.Struct("=QiiiBBHQQQ")
_VERSIONED_HEAD = struct.Struct("=IIQQQ")
_WORD = struct.Struct("=Q")
_READ_ONLY = 1
_MOST_AXES = 64
_TYPE_LETTERS = {0: "i", 1: "u", 2: "f", 4: "bf"}
_COMPLEX, _BOOL = 5, 6

# By whether the tensor is versioned. A capsule keeps only a pointer to its name, so these must never be freed.
_NAMES = {False: b"dltensor", True: b"dltensor_versioned"}
_USED_NAMES = {False: b"used_dltensor", True: b"used_dltensor_versioned"}


def _api(name: str, result: Any, *parameters: Any) -> Any:
    """A prototype of our own, as other libraries set the types of those in `pythonapi`."""
    return ctypes.PYFUNCTYPE(result, *parameters)((name, ctypes.pythonapi))


_new_capsule = _api("PyCapsule_New", ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
_name_of = _api("PyCapsule_GetName", ctypes.c_char_p, ctypes.py_object)
_pointer_of = _api("PyCapsule_GetPointer", ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
_rename = _api("PyCapsule_SetName", ctypes.c_int, ctypes.py_object, ctypes.c_char_p)
_api("Py_IncRef", None, ctypes.py_object)((*_NAMES.values(), *_USED_NAMES.values()))
_Deleter = ctypes.PYFUNCTYPE(None, ctypes.c_void_p)
Capsule = type(_new_capsule(1, None, None))


def delete(address: int, versioned: bool) -> None:
    """Calls a managed tensor's deleter."""
    offset = 2 * _WORD.size if versioned else _TENSOR.size + _WORD.size
    (deleter,) = _WORD.unpack(ctypes.string_at(address + offset, _WORD.size))
    if deleter:
        _Deleter(deleter)(address)


class _Consumed:
    """A managed tensor that is ours to delete."""

    __slots__ = ("address", "versioned")

    def __init__(self, address: int, versioned: bool) -> None:
        self.address, self.versioned = address, versioned

    def __del__(self, is_finalizing: Any = sys.is_finalizing) -> None:
        # By then the deleter may be gone, and the process takes the memory with it.
        if not is_finalizing():
            delete(self.address, self.versioned)


def consume(capsule: object) -> Array:
    name = _name_of(capsule) if type(capsule) is Capsule else None
    if name in _USED_NAMES.values():
        raise error("value", "the DLPack capsule has been used already")
    if name not in _NAMES.values():
        raise error("type", f"{capsule!r} is not a DLPack capsule")
    versioned = name == _NAMES[True]
    address = _pointer_of(capsule, name)
    _rename(capsule, _USED_NAMES[versioned])
    try:
        layout, data = read(address, versioned)
    except BaseException:
        delete(address, versioned)
        raise
    return layout, data, _Consumed(address, versioned)


def read(address: int, versioned: bool) -> tuple[Layout, int]:
    """A managed tensor's layout, and the address of its first element."""
    flags = 0
    if versioned:
        major, minor, _, _, flags = _VERSIONED_HEAD.unpack(ctypes.string_at(address, _VERSIONED_HEAD.size))
        if major != VERSION[0]:
            raise error("value", f"the array is of DLPack {major}.{minor}, and Gleba reads version {VERSION[0]}")
        address += _VERSIONED_HEAD.size
    fields = _TENSOR.unpack(ctypes.string_at(address, _TENSOR.size))
    data, kind, number, rank, code, bits, lanes, shape_at, strides_at, offset = fields
    if not 0 <= rank <= _MOST_AXES or (rank and not shape_at):
        raise error("value", "the array's DLPack tensor has no valid shape")
    size = bits * lanes // 8
    strides = tuple([stride * size for stride in _axes(strides_at, rank)]) if strides_at else ()
    dtype, read_only = _dtype(code, bits, lanes), bool(flags & _READ_ONLY)
    layout = Layout(
        device_id(kind, number), kind == CPU, COMMON_STREAM, dtype, read_only, _axes(shape_at, rank), strides
    )
    return layout, data and data + offset


def _axes(address: int, rank: int) -> tuple[int, ...]:
    return struct.unpack(f"={rank}q", ctypes.string_at(address, rank * _WORD.size)) if rank else ()


def _dtype(code: int, bits: int, lanes: int) -> str:
    if (code, lanes) == (_COMPLEX, 1):
        return f"f{bits // 2}x2"
    scalar = "bool" if (code, bits) == (_BOOL, 8) else f"{_TYPE_LETTERS[code]}{bits}" if code in _TYPE_LETTERS else None
    # Gleba pads three lanes to four, and DLPack does not.
    if scalar is None or lanes == 3:
        raise error("type", f"no buffer has elements of DLPack's type {code}, with {bits} bits and {lanes} lane(s)")
    return scalar if lanes == 1 else f"{scalar}x{lanes}"


def device_id(kind: int, number: int) -> str:
    """Gleba's name for one of DLPack's devices. Page-locked memory suits any GPU."""
    if kind in (CPU, CUDA_HOST):
        return "cpu" if kind == CPU else "cuda"
    if kind not in (CUDA, CUDA_MANAGED):
        raise error("type", f"only cpu and CUDA arrays can be shared, and DLPack's device type {kind} is neither")
    return f"cuda:{number}"


def request(producer: Any) -> Array:
    """Asks for a tensor, which is ready on the common stream."""
    options: dict[str, object] = {}
    if hasattr(producer, "__dlpack_device__"):
        kind, number = map(int, producer.__dlpack_device__())
        if device_id(kind, number).startswith("cuda:"):
            options["stream"] = COMMON_STREAM
    try:
        capsule = producer.__dlpack__(max_version=VERSION, **options)
    except TypeError:
        # The protocol's way to find that a producer is older than version 1.
        capsule = producer.__dlpack__(**options)
    return consume(capsule)


unclaimed: deque[tuple[object, int, bool]] = deque()
"""Our capsules that no consumer is known to have taken.

They have no destructors, which would be Python code that runs with an exception in flight, or after the interpreter has
gone. Instead each is kept here, until it has been taken or nothing else refers to it.
"""


def wrap(address: int, versioned: bool) -> object:
    capsule = _new_capsule(address, _NAMES[versioned], None)
    unclaimed.append((capsule, address, versioned))
    return capsule


def _references(entry: tuple[object, ...]) -> int:
    return sys.getrefcount(entry[0])


_UNSHARED = _references((object(),))


def tend_capsules(most: int = 8) -> None:
    """Deletes the tensors of capsules that were dropped unused."""
    for _ in range(min(most, len(unclaimed))):
        try:
            entry = unclaimed.popleft()
        except IndexError:
            return
        # In this order, as whoever has the capsule may take it at any moment.
        is_dropped = _references(entry) == _UNSHARED
        if _name_of(entry[0]) != _NAMES[entry[2]]:
            continue
        if is_dropped:
            delete(*entry[1:])
        else:
            unclaimed.append(entry)
