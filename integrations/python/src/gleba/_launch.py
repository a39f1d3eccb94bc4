"""A launch in as few steps of Python as can be. Whatever is unusual takes the way of any other call."""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import Any

from gleba._calls import caller
from gleba._errors import translated
from gleba._exchange import quick_readers
from gleba._handles import token_of
from gleba._link import send
from gleba._owners import owning
from gleba._reader import ForeignError
from gleba._values import Kernel
from gleba._wire import QUICK, write_int64

_writers: dict[type, Callable[[Any], bytes]] = {}
_arrays: set[type] = set()
# The tokens of the operations that call with these names, which `caller` keeps alive.
_callers: dict[tuple[str, ...], bytes] = {}


class Launching(Kernel):
    """What a kernel has on CPython alone."""

    __slots__ = ()

    def __call__(self, /, *arguments: object, **named: object) -> None:
        try:
            head = _callers[tuple(named)] + token_of(self)
            values = (*arguments, *named.values())
            message = head + b"".join([_writers[type(value)](value) for value in values])
        except (KeyError, struct.error, ForeignError):
            pass
        else:
            try:
                if not _arrays or _arrays.isdisjoint(map(type, values)):
                    send(message)
                else:
                    owning("sharing")(values, message)
            except ForeignError as foreign:
                raise translated(foreign) from None
            return
        Kernel.__call__(self, *arguments, **named)
        _learn(tuple(named))


def _learn(names: tuple[str, ...]) -> None:
    _callers[names] = token_of(caller(names))
    readers = quick_readers.copy()
    _arrays.update(readers)
    _writers.update({**QUICK, int: write_int64, **readers})
