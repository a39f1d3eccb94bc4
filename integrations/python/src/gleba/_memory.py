"""Where the bytes of an object with the buffer protocol are, for Gleba to copy them in bulk."""

from __future__ import annotations

import ctypes
import sys
from typing import Any

_NATIVE_ORDERS = "@=" + ("<" if sys.byteorder == "little" else ">")
_ANY_LAYOUT = 0x11C  # PyBUF_FULL_RO


class _View(ctypes.Structure):
    """A Py_buffer."""

    _fields_ = (("address", ctypes.c_void_p), ("rest", ctypes.c_void_p * 15))


_get_buffer = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, ctypes.POINTER(_View), ctypes.c_int)(
    ("PyObject_GetBuffer", ctypes.pythonapi)
)
_release_buffer = ctypes.PYFUNCTYPE(None, ctypes.POINTER(_View))(("PyBuffer_Release", ctypes.pythonapi))


def _address(view: memoryview) -> int:
    described = _View()
    _get_buffer(view, described, _ANY_LAYOUT)
    address = described.address or 0
    _release_buffer(described)
    return address


def describe(value: Any) -> tuple[memoryview, tuple[object, ...]]:
    """A view that holds the memory in place, and what `PythonArray.java` needs to know of it."""
    view = memoryview(value)
    code, size, shape = view.format.lstrip(_NATIVE_ORDERS), view.itemsize, view.shape or ()
    if not view.c_contiguous:
        view = memoryview(view.tobytes())
    # Bytes can be any dtype's. Those of NumPy and of array are numbers.
    raw = code in ("B", "c") and isinstance(value, (bytes, bytearray, memoryview))
    return view, (_address(view), view.nbytes, view.readonly, raw, code, size, *shape)


def blank_bytes(size: int) -> tuple[bytes, memoryview]:
    """A new bytes object, and a view through which to fill it before anything else sees it."""
    data = bytes(size)
    return data, memoryview((ctypes.c_ubyte * size).from_address(_address(memoryview(data))))
