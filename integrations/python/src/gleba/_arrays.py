"""Bulk copies between buffers and the host's arrays, NumPy's above all. NumPy is used only once the user has it."""

from __future__ import annotations

import sys
from typing import Any

from gleba import _numpy
from gleba._buffers import Buffer
from gleba._calls import builtin, member
from gleba._errors import error
from gleba._foreign import is_array_class
from gleba._handles import Handle
from gleba._values import Function, Value
from gleba._wire import PLAIN, Brief, as_dtype

_HOST_DEVICES = (1, 3)  # DLPack's ordinary and page-locked memory.


def _as_numpy(value: Any) -> Any:
    """The value as a NumPy array, if it is one or stands for one in the host's memory. Otherwise None."""
    numpy, cls = sys.modules.get("numpy"), type(value)
    if numpy is None or isinstance(value, Handle) or not hasattr(cls, "__array__"):
        return None
    if hasattr(cls, "__dlpack_device__") and value.__dlpack_device__()[0] not in _HOST_DEVICES:
        return None
    if "numpy.ma" in sys.modules and isinstance(value, numpy.ma.MaskedArray) and numpy.ma.is_masked(value):
        raise error("value", "a buffer has no mask; choose what the masked elements become, with .filled")
    return numpy.asarray(value)


def _for_copying(value: object) -> object:
    return value if is_array_class(type(value)) or type(value) in PLAIN else Brief(value)


class ArrayMethods(Buffer):
    """What a buffer has on CPython alone."""

    __slots__ = ()

    # NumPy's scalars and arrays then leave an operator to the buffer.
    __array_priority__ = 100

    def __getattribute__(self, name: str) -> Any:
        return object.__getattribute__(self, name) if name == "read_into" else Buffer.__getattribute__(self, name)

    def __setitem__(self, key: object, value: object) -> None:
        array = None if type(value) in PLAIN else _as_numpy(value)
        if array is not None and array.ndim == 0 and array.dtype.kind in "biuf":
            value = array.item()
        elif array is not None:
            value = Brief(_numpy.for_upload(array, self.dtype))
        Buffer.__setitem__(self, key, value if type(value) is Brief else _for_copying(value))

    def read_into(self, target: Any) -> Any:
        """Copies the elements into an array of the same type and size, and gives that array."""
        numpy = sys.modules.get("numpy")
        if numpy is not None and isinstance(target, numpy.ndarray):
            _numpy.download(self, target, lambda plain: member(self, "read_into")(Brief(plain)))
        elif type(target) is memoryview and not _is_dense(target):
            raise error("value", "the argument 'target' of read_into is not contiguous")
        else:
            member(self, "read_into")(target if type(target) in PLAIN else Brief(target))
        return target

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise error("value", "numpy.asarray copies a buffer; numpy.from_dlpack shares one that is on the cpu")
        array = _numpy.to_array(self)
        return array if dtype is None else array.astype(dtype, copy=False)

    def __array_function__(self, function: Any, types: object, arguments: Any, named: dict[str, Any]) -> Any:
        """NumPy would otherwise call the buffer's own `sum` and the like, with arguments that they do not have."""
        return function(*_copied(arguments), **{name: _copied(value) for name, value in named.items()})


def _is_dense(view: memoryview) -> bool:
    try:
        return view.c_contiguous
    except ValueError:
        raise error("closed", "the argument 'target' of read_into is a released memoryview") from None


def _copied(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return (list if isinstance(value, list) else tuple)(map(_copied, value))
    if not isinstance(value, Buffer):
        return value
    array = _numpy.to_array(value)
    # A function that writes to it must fail, as the buffer would not change.
    array.flags.writeable = False
    return array


class _BufferFunction(Function, Handle):
    """`buffer`, which copies an array that any other function would share."""

    __slots__ = ()

    def __call__(self, /, *arguments: object, **named: object) -> Any:
        if not arguments and "data" in named:
            arguments = (named.pop("data"),)
        if not arguments:
            return Function.__call__(self, **named)
        data, *others = arguments
        array = _as_numpy(data)
        if array is None:
            return Function.__call__(self, _for_copying(data), *others, **named)
        dtype = as_dtype(others[0] if others else named.get("dtype"))
        if dtype is None and array.dtype.kind == "c" and not others:
            dtype = named["dtype"] = builtin("f32x2" if array.itemsize == 8 else "f64x2")
        is_dtype = isinstance(dtype, Value) and builtin("type")(dtype) == "dtype"
        return Function.__call__(self, Brief(_numpy.for_upload(array, dtype if is_dtype else None)), *others, **named)


def buffer_function() -> object:
    """The built-in itself, so that Gleba still takes it as its own."""
    function = builtin("buffer")
    object.__setattr__(function, "__class__", _BufferFunction)
    return function
