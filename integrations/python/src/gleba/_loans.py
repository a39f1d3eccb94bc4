"""Python's objects that Gleba holds. Each is kept until the JVM's collector has taken its proxy."""

from __future__ import annotations

import sys
from itertools import count
from threading import RLock
from typing import Any

from gleba._errors import error

# The JVM cannot see what its proxies keep alive here, so it is asked to collect when this much has been lent.
_BYTES_PER_COLLECTION = 256 << 20
_BYTES_PER_ITEM = 32

_lock = RLock()
_objects: dict[int, Any] = {}
_times: dict[int, int] = {}
_brief_numbers = count(-1, -1)
_scopes: dict[int, list[int]] = {}
_weight = 0


def lend(value: object) -> None:
    """Its number is its id."""
    global _weight
    number = id(value)
    with _lock:
        if number not in _times:
            _weight += _size(value)
        _times[number] = _times.get(number, 0) + 1
        _objects[number] = value


def _size(value: object) -> int:
    if type(value) in (list, tuple, dict):
        return _BYTES_PER_ITEM * len(value)  # type: ignore[arg-type]
    try:
        return value.nbytes if type(value) is memoryview else sys.getsizeof(value)
    except (TypeError, ValueError):
        return 0


def is_collection_due() -> bool:
    """True once for each time that enough has been lent."""
    global _weight
    due = _weight >= _BYTES_PER_COLLECTION
    if due:
        _weight = 0
    return due


def release(number: int, times: int) -> None:
    with _lock:
        _times[number] -= times
        if _times[number] == 0:
            del _times[number]
            value = _objects.pop(number)
        else:
            value = None
    # Its finalizer runs outside the lock.
    del value


def lend_briefly(value: object, scope: list[int]) -> int:
    """Lends it until `end(scope)`, to a function that is known to keep nothing."""
    number = next(_brief_numbers)
    _objects[number], _scopes[number] = value, scope
    scope.append(number)
    return number


def scope_of(number: int) -> list[int] | None:
    return _scopes.get(number)


def end(scope: list[int]) -> None:
    for number in scope:
        del _objects[number], _scopes[number]


def get(number: int) -> Any:
    try:
        return _objects[number]
    except KeyError:
        raise error("closed", "this object of Python's was lent for a call that has ended") from None
