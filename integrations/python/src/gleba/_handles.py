"""Gleba's values, which stay in the JVM. Python holds each by a number, and gives that back when it has done."""

from __future__ import annotations

import struct
from collections import deque
from collections.abc import Callable
from typing import Any, NoReturn
from weakref import ref

_TIMES = struct.Struct("<q").pack


class Handle:
    """The base of every class of value. Its subclasses take over attribute access, so slots go by their descriptors."""

    __slots__ = ("__weakref__", "_hash", "_token")

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        raise TypeError(f"{self!r} belongs to this process, and cannot be pickled")


_TOKEN_SLOT, _HASH_SLOT = vars(Handle)["_token"], vars(Handle)["_hash"]
token_of: Callable[[Any], bytes] = _TOKEN_SLOT.__get__
hash_of: Callable[[Any], int] = _HASH_SLOT.__get__

classes: dict[str, type[Handle]] = {}
"""By the name of the type. Any other type has the class of "value"."""


class _Receipt(ref[Handle]):
    __slots__ = ("times", "token")
    token: bytes
    times: int


_receipts: dict[bytes, _Receipt] = {}
# A weak reference's callback can run at any moment, so it only appends.
dropped: deque[_Receipt] = deque()
_new, _set_token, _set_hash, _drop = object.__new__, _TOKEN_SLOT.__set__, _HASH_SLOT.__set__, dropped.append


def receive(token: bytes, hashed: int, type_name: str) -> Handle:
    """The token is the tag and the number, as they go in a message."""
    receipt = _receipts.get(token)
    if receipt is not None and (handle := receipt()) is not None:
        receipt.times += 1
        return handle
    handle = _new(classes.get(type_name) or classes["value"])
    _set_token(handle, token)
    _set_hash(handle, hashed)
    receipt = _receipts[token] = _Receipt(handle, _drop)
    receipt.token, receipt.times = token, 1
    return handle


def releases() -> bytes:
    """The end of a message, which gives back the numbers that nothing holds any more."""
    parts = []
    while dropped:
        try:
            receipt = dropped.popleft()
        except IndexError:
            break
        token = receipt.token
        if _receipts.get(token) is receipt:
            _receipts.pop(token, None)
        parts.append(b"x" + token[1:] + _TIMES(receipt.times))
    return b"".join(parts)
