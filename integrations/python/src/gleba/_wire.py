"""Writes Python's values as a message. `Tags.java` describes the format."""

from __future__ import annotations

import os
import struct
import sys
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from numbers import Integral, Real
from typing import Any

from gleba import _loans
from gleba._foreign import is_array_class
from gleba._handles import Handle, token_of

_NUMBER = struct.Struct("<cq").pack
_FLOAT = struct.Struct("<cd").pack
_OBJECT = struct.Struct("<cqc").pack
_LONGEST_SIZE = 8
_DTYPES = {
    **{f"{kind}{bits}": f"{kind[0]}{bits}" for kind in ("int", "uint") for bits in (8, 16, 32, 64)},
    **{f"float{bits}": f"f{bits}" for bits in (16, 32, 64)},
    "bool": "bool",
    "bool_": "bool",
    "bfloat16": "bf16",
    "complex64": "f32x2",
    "complex128": "f64x2",
}


def _int(value: int) -> bytes:
    try:
        return _NUMBER(b"i", value)
    except struct.error:
        length = value.bit_length() // 8 + 1
        return _NUMBER(b"b", length) + value.to_bytes(length, "big", signed=True)


def _text(value: str) -> bytes:
    units = value.encode("utf-16-le", "surrogatepass")
    return _NUMBER(b"s", len(units) // 2) + units


def _is_size(items: Sequence[object]) -> bool:
    return len(items) <= _LONGEST_SIZE and {int}.issuperset(map(type, items))


def _size(items: tuple[int, ...]) -> bytes:
    if not _is_size(items):
        raise KeyError(tuple)
    return _NUMBER(b"(", len(items)) + b"".join(map(_int, items))


class Written(bytes):
    """Items of a message that are ready."""

    __slots__ = ()


write_int64: Callable[[int], bytes] = partial(_NUMBER, b"i")
"""Raises struct.error for an int that is too large."""

PLAIN: dict[type, Callable[[Any], bytes]] = {
    type(None): lambda _: b"N",
    bool: lambda value: b"T" if value else b"F",
    int: _int,
    float: partial(_FLOAT, b"d"),
    str: _text,
    Written: lambda items: items,
    range: lambda value: b"r" + _int(value.start) + _int(value.stop) + _int(value.step),
}
"""By exact type, how to write what needs no bookkeeping. The classes of handles are added as they are made."""

QUICK: dict[type, Callable[[Any], bytes]] = {**PLAIN, tuple: _size}
"""As PLAIN, and sizes such as `(16, 16)`. A KeyError says that a value needs a Message."""


class Brief:
    """Marks an argument that the callee only reads or fills, so that it and its parts are let go with the call."""

    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.value = value


class Message:
    """A message with values that are not plain. It keeps them alive for as long as it lives."""

    __slots__ = ("_lent", "_parts", "held", "scope")

    def __init__(self) -> None:
        self._parts: list[bytes] = []
        self._lent: list[object] = []
        self.held: list[object] = []
        self.scope: list[int] = []

    def add(self, values: Iterable[object], scope: list[int] | None = None) -> None:
        """With a scope, objects are lent for that alone."""
        self.held.append(values)
        self._parts += [plain(v) if (plain := PLAIN.get(type(v))) else self._item(v, scope) for v in values]

    def add_exception(self, exception: BaseException, kind: str, message: str) -> None:
        self._parts.append(b"!" + self._object(exception, b"o", None) + _text(kind) + _text(message))

    def finish(self) -> bytes:
        """Nothing is lent for good before this, so a message that fails leaves nothing behind."""
        for value in self._lent:
            _loans.lend(value)
        return b"".join(self._parts)

    def _item(self, value: Any, scope: list[int] | None) -> bytes:
        cls = type(value)
        if cls is tuple and _is_size(value):
            return _size(value)
        if cls is list and _is_size(value):
            return self._object(value, b"t", scope) + _int(len(value))[1:] + b"".join(map(_int, value))
        if cls is Brief:
            return self._item(value.value, self.scope)
        if isinstance(value, Handle):
            return token_of(value)
        if (dtype := as_dtype(value)) is not value:
            self.held.append(dtype)
            return token_of(dtype)
        scalar = _scalar(value)
        if type(scalar) in PLAIN:
            return PLAIN[type(scalar)](scalar)
        if scope is None and is_array_class(cls):
            return self._shared(value)
        return self._object(value, _kind(value), scope)

    def _shared(self, array: object) -> bytes:
        """An array that is no argument, but an item of one or a function's result."""
        from gleba._exchange import from_dlpack

        self.held.append(buffer := from_dlpack(array))
        return token_of(buffer)

    def _object(self, value: object, kind: bytes, scope: list[int] | None) -> bytes:
        if scope is not None:
            return _OBJECT(b"p", _loans.lend_briefly(value, scope), kind)
        self._lent.append(value)
        return _OBJECT(b"p", id(value), kind)


def as_dtype(value: Any) -> Any:
    """Gleba's dtype for one of NumPy's or PyTorch's that has a match. Any other value is given as it is."""
    numpy, torch = sys.modules.get("numpy"), sys.modules.get("torch")
    if numpy and (isinstance(value, numpy.dtype) or (isinstance(value, type) and issubclass(value, numpy.generic))):
        name = value.__name__ if isinstance(value, type) else value.name
    elif isinstance(value, getattr(torch, "dtype", ())):
        name = str(value).removeprefix("torch.")
    else:
        return value
    from gleba._calls import builtin

    return builtin(_DTYPES[name]) if name in _DTYPES else value


def _scalar(value: Any) -> object:
    """The plain value that a subclass, a path or one of NumPy's scalars stands for."""
    numpy = sys.modules.get("numpy")
    if numpy is not None and isinstance(value, numpy.bool_):
        return bool(value)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Integral):
        return int(value)
    return float(value) if isinstance(value, Real) else value


def _kind(value: object) -> bytes:
    numpy = sys.modules.get("numpy")
    if isinstance(value, (bytes, bytearray, memoryview, array)) or (numpy and isinstance(value, numpy.ndarray)):
        return b"a"
    if isinstance(value, Sequence):
        return b"l"
    if isinstance(value, Mapping):
        return b"m"
    return b"c" if callable(value) else b"o"
