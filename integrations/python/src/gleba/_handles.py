"""Gleba's values, which stay in the JVM. Python holds each by a number, and gives that back when it has done."""

from __future__ import annotations

import struct
from collections import deque
from collections.abc import Callable
from typing import Any, NoReturn
from weakref import ref

_TOKEN = struct.Struct("<cq").pack
_RELEASE = struct.Struct("<cqq").pack


class Handle:
    """The base of every class of value. Its subclasses take over attribute access, so slots go by their descriptors."""

    __slots__ = ("__weakref__", "_hash", "_token")

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        raise TypeError(f"{self!r} belongs to this process, and cannot be pickled or copied")


_TOKEN_SLOT, _HASH_SLOT = vars(Handle)["_token"], vars(Handle)["_hash"]
token_of: Callable[[Any], bytes] = _TOKEN_SLOT.__get__
hash_of: Callable[[Any], int] = _HASH_SLOT.__get__

classes: dict[str, type[Handle]] = {}
"""By the name of the type. Any other type has the class of "value"."""


class _Receipt(ref[Handle]):
    __slots__ = ("number", "times")
    number: int
    times: int


_receipts: dict[int, _Receipt] = {}
# A weak reference's callback can run at any moment, so it only appends.
dropped: deque[_Receipt] = deque()


def receive(number: int, hashed: int, type_name: str) -> Handle:
    receipt = _receipts.get(number)
    handle = None if receipt is None else receipt()
    if receipt is None or handle is None:
        handle = object.__new__(classes.get(type_name) or classes["value"])
        _TOKEN_SLOT.__set__(handle, _TOKEN(b"g", number))
        _HASH_SLOT.__set__(handle, hashed)
        receipt = _Receipt(handle, dropped.append)
        receipt.number, receipt.times = number, 0
        _receipts[number] = receipt
    receipt.times += 1
    return handle


def releases() -> bytes:
    """The end of a message, which gives back the numbers that nothing holds any more."""
    parts = []
    try:
        while True:
            receipt = dropped.popleft()
            if _receipts.get(receipt.number) is receipt:
                _receipts.pop(receipt.number, None)
            parts.append(_RELEASE(b"x", receipt.number, receipt.times))
    except IndexError:
        return b"".join(parts)
