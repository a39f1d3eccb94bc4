"""Another library's array, in the terms in which Gleba borrows it."""

from __future__ import annotations

from collections.abc import Mapping
from operator import index
from typing import Any, NamedTuple

from gleba._errors import error

COMMON_STREAM = 1
"""CUDA's legacy default stream, as both protocols number it."""


class Layout(NamedTuple):
    """All but the address."""

    device: str
    trusted: bool
    """Whether it is sure to be that device's own memory. If not, the driver is asked."""

    stream: int
    dtype: str
    read_only: bool
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    """In bytes. C order may leave them out."""


Array = tuple[Layout, int, object]
"""With the address of its first element, and what keeps that valid."""


def is_array_class(cls: type) -> bool:
    return hasattr(cls, "__dlpack__") or hasattr(cls, "__cuda_array_interface__")


def dtype_name(kind: str, size: int) -> str:
    """From one of NumPy's letters and the bytes of an element. The result need not be a dtype."""
    if kind == "c":
        return f"f{4 * size}x2"
    return "bool" if (kind, size) == ("b", 1) else f"{kind}{8 * size}"


def typestr_of(dtype: str) -> str | None:
    """The array interface's name for a scalar dtype, if it has one."""
    if dtype in ("bool", "bf16"):
        return "|b1" if dtype == "bool" else None
    size = int(dtype[1:]) // 8
    return f"{'|' if size == 1 else '<'}{dtype[0]}{size}"


def from_cuda_interface(owner: object, interface: Mapping[str, Any]) -> Array:
    try:
        typestr, (address, read_only), strides = interface["typestr"], interface["data"], interface.get("strides")
        order, kind, size = typestr[0], typestr[1], typestr[2:]
        shape = tuple(map(index, interface["shape"]))
        strides = None if strides is None else tuple(map(index, strides))
        stream = COMMON_STREAM if interface.get("stream") is None else index(interface["stream"])
        address = 0 if address is None else index(address)
    except (KeyError, IndexError, TypeError, ValueError) as problem:
        raise error("value", f"the array's __cuda_array_interface__ is malformed: {problem!r}") from None
    if kind not in "biufc" or order not in "<|=" or not size.isdecimal():
        raise error("type", f"no buffer has elements of the array's type, {typestr}")
    if interface.get("mask") is not None:
        raise error("type", "a masked array cannot be shared")
    if strides is not None and len(strides) != len(shape):
        raise error("value", "the array does not have a size and a stride for each axis")
    if stream <= 0:
        raise error("value", f"the array names the stream {stream}; CUDA's default streams are 1 and 2")
    layout = Layout("cuda", False, stream, dtype_name(kind, int(size)), bool(read_only), shape, strides or ())
    return layout, address, owner
