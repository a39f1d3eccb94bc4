"""Other libraries' arrays as buffers, with no copy."""

from __future__ import annotations

from typing import Any

from gleba import _dlpack, _link, _owners, _quick
from gleba._calls import run
from gleba._errors import error
from gleba._foreign import Array, from_cuda_interface, is_array_class
from gleba._handles import Handle, token_of
from gleba._wire import QUICK

_MOST_CLASSES = 1024
_quick_writer, _write_int = QUICK.get, QUICK[int]


def from_dlpack(x: object, /) -> Any:
    """A buffer over the memory of an array that has `__dlpack__` or `__cuda_array_interface__`. Nothing is copied."""
    return run(_adopt, x)


def _adopt(value: object) -> Any:
    alias = _quick.alias(value)
    read = _by_protocol if alias is None else readers[type(alias)] or _by_protocol
    description, address, owner = read(value if alias is None else alias)
    return _owners.owning(owner, lambda number, array: _owners.gleba().adopt(number, *array), (description, address))


def _by_protocol(value: Any) -> tuple[object, int, object]:
    layout, address, owner = _request(value)
    return _owners.describe(layout), address, owner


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


class _Readers(dict[type, "_quick.Reader | None"]):
    """By class. What is no other library's array has None."""

    def __missing__(self, cls: type) -> _quick.Reader | None:
        if len(self) >= _MOST_CLASSES:
            self.clear()
        is_array = not issubclass(cls, Handle) and is_array_class(cls)
        reader = self[cls] = (_quick.reader_for(cls, _by_protocol) or _by_protocol) if is_array else None
        return reader


readers = _Readers()


def _call(values: tuple[object, ...], parts: list[bytes]) -> Any:
    """Runs an operation, in order with the streams of any arrays among its arguments. `parts` are its first values."""
    owners, addresses = [], []
    try:
        for value in values[len(parts) :]:
            if (write := _quick_writer(type(value))) is not None:
                parts.append(write(value))
            elif (read := readers[type(value)]) is not None:
                description, address, _ = array = read(value)
                parts.append(token_of(description))
                addresses.append(_write_int(address))
                owners.append(array)
            else:
                break
    except KeyError:
        pass
    if len(parts) < len(values):
        return _call_with_objects(values)
    return _owners.owning(owners, _send, parts + addresses)


def _send(number: int, parts: list[bytes]) -> Any:
    return _link.send(token_of(_owners.gleba().sharing) + _write_int(number) + b"".join(parts))


def _call_with_objects(values: tuple[object, ...]) -> Any:
    arguments, owners = list(values), []
    for position, value in enumerate(values):
        if (read := readers[type(value)]) is not None:
            arguments[position], address, owner = read(value)
            arguments.append(address)
            owners.append(owner)
    if not owners:
        return _link.call_with_objects(values)
    return _owners.owning(owners, lambda number, rest: _owners.gleba().sharing(number, *rest), arguments)


_link.sharing.call = _call
