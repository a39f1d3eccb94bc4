"""Other libraries' arrays as buffers, with no copy."""

from __future__ import annotations

from functools import partial
from typing import Any

from gleba import _dlpack, _link, _owners, _quick
from gleba._calls import run
from gleba._errors import error
from gleba._foreign import Array, from_cuda_interface, is_array_class
from gleba._handles import Handle
from gleba._wire import QUICK, Written

quick_readers: dict[type, _quick.Reader] = {}
"""For those of the libraries' classes that a call has had so far."""


def from_dlpack(x: object, /) -> Any:
    """A buffer over the memory of an array that has `__dlpack__` or `__cuda_array_interface__`. Nothing is copied."""
    return run(_adopt, x)


def _adopt(value: object) -> Any:
    alias = _quick.alias(value)
    written, owner = _by_protocol(value) if alias is None else _write(alias)
    return _owners.owning("adopt")(owner, written)


def _write(array: object) -> tuple[bytes, object]:
    """An array's items of a message, and what keeps them valid."""
    cls = type(array)
    if cls not in quick_readers and (read := _quick.reader_for(cls)):
        quick_readers[cls] = read
    return (quick_readers[cls](array), array) if cls in quick_readers else _by_protocol(array)


def _by_protocol(value: Any) -> tuple[bytes, object]:
    layout, address, owner = _request(value)
    return _owners.describe(layout) + QUICK[int](address), owner


def _request(value: Any) -> Array:
    if type(value) is _dlpack.Capsule:
        return _dlpack.consume(value)
    if hasattr(value, "__dlpack__"):
        _quick.refuse_lazy(value)
        return _dlpack.request(value)
    interface = getattr(value, "__cuda_array_interface__", None)
    if interface is None:
        message = (
            f"a {type(value).__name__} has neither __dlpack__ nor __cuda_array_interface__; buffer(...) copies data"
        )
        raise error("type", message)
    return from_cuda_interface(value, interface)


def _call(values: tuple[object, ...]) -> Any:
    """Runs an operation, in order with the streams of any arrays among its arguments."""
    arguments, owners = list(values), []
    for position, value in enumerate(values):
        cls = type(value)
        if cls not in QUICK and not issubclass(cls, Handle) and is_array_class(cls):
            written, owner = _write(value)
            arguments[position] = Written(written)
            owners.append(owner)
    if not owners:
        return _link.call_with_objects(values)
    return _link.call_with_objects(arguments, partial(_owners.owning("sharing"), owners))


_link.sharing.call = _call
