"""Reads a message from the JVM. `Tags.java` describes the format."""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import Any

from gleba import _handles, _loans

_NUMBER = struct.Struct("<q").unpack_from
_TOKEN = struct.Struct("<cq").pack
_FLOAT = struct.Struct("<d").unpack_from


class ForeignError(Exception):
    """An error of Gleba's, before `_errors` has given it its class."""

    def __init__(self, kind: str, message: str, report: str) -> None:
        super().__init__(message)
        self.kind, self.message, self.report = kind, message, report


class Map(dict[Any, Any]):
    """A copy of a map. As in Gleba, its string keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"the map has no key {name!r}")
        return self[name]

    def __dir__(self) -> list[str]:
        return [*dir(dict), *vars(self), *(key for key in self if isinstance(key, str))]


class _Reader:
    __slots__ = ("at", "collections", "data", "failure")

    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0
        self.collections: list[object] = []
        self.failure: BaseException | None = None

    def value(self) -> Any:
        self.at += 1
        return _READERS[self.data[self.at - 1]](self)

    def number(self) -> int:
        self.at += 8
        number: int = _NUMBER(self.data, self.at - 8)[0]
        return number

    def real(self) -> Any:
        self.at += 8
        return _FLOAT(self.data, self.at - 8)[0]

    def take(self, count: int) -> bytes:
        self.at += count
        return self.data[self.at - count : self.at]

    def copy_list(self) -> object:
        items: list[object] = []
        self.collections.append(items)
        items += [self.value() for _ in range(self.number())]
        return items

    def copy_map(self) -> object:
        entries = Map()
        self.collections.append(entries)
        entries.update([(self.value(), self.value()) for _ in range(self.number())])
        vars(entries).update({name: value for name, value in (self.value() or {}).items() if name not in entries})
        return entries

    def error(self) -> None:
        self.failure = ForeignError(self.value(), self.value(), self.value())

    def exception(self) -> None:
        self.failure = self.value()


def buffer_numbered(number: int) -> object:
    return _handles.receive(_TOKEN(b"B", number), number, "buffer")


_READERS: dict[int, Callable[[_Reader], Any]] = {
    ord("N"): lambda _: None,
    ord("T"): lambda _: True,
    ord("F"): lambda _: False,
    ord("i"): _Reader.number,
    ord("b"): lambda r: int.from_bytes(r.take(r.number()), "big", signed=True),
    ord("d"): _Reader.real,
    ord("s"): lambda r: r.take(2 * r.number()).decode("utf-16-le", "surrogatepass"),
    ord("r"): lambda r: range(r.value(), r.value(), r.value()),
    ord("g"): lambda r: _handles.receive(b"g" + r.take(8), r.number(), r.value()),
    ord("B"): lambda r: buffer_numbered(r.number()),
    ord("p"): lambda r: _loans.get(r.number()),
    ord("("): lambda r: tuple([r.value() for _ in range(r.number())]),
    ord("["): _Reader.copy_list,
    ord("{"): _Reader.copy_map,
    ord("@"): lambda r: r.collections[r.number()],
    ord("e"): _Reader.error,
    ord("!"): _Reader.exception,
}
_RELEASE = ord("x")


def read(data: bytes) -> list[Any]:
    """The message's values, after acting on its releases. An error in it is raised."""
    reader, values, end = _Reader(data), [], len(data)
    while reader.at < end and data[reader.at] != _RELEASE:
        values.append(reader.value())
    while reader.at < end:
        reader.at += 1
        _loans.release(reader.number(), reader.number())
    if reader.failure is None:
        return values
    try:
        raise reader.failure
    finally:
        # The exception would otherwise be in a cycle with this frame.
        reader.failure = None


def subject_number(data: bytes) -> int:
    """The number of the object that a question is about."""
    reader = _Reader(data)
    reader.value()
    reader.at += 1
    return reader.number()
