"""All that the package knows about GraalPy. Another Python needs only another file with these names."""

from __future__ import annotations

import _codecs
import _struct

import polyglot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# Refuses a context in which Python may not run Gleba.
polyglot.eval(language="gleba", string="")

_services: Any = __spec__.loader_state
_SHARED_BYTES = 2  # Shorter bytes objects may be one object for the whole interpreter.
_SEES_JAVA_ARRAYS = isinstance(polyglot.storage(b""), list)

builtins: Any = _services["builtins"]
bindings: Any = _services["bindings"]
evaluate: Any = _services["evaluate"]
operations: Any = getattr(builtins, "$host")

ForeignError: type[BaseException] = polyglot.ForeignException
identity_hash: Callable[[object], int] = polyglot.ForeignObject.__hash__

_NUMBER = polyglot.ForeignNumber
_STRING = polyglot.ForeignString


def attach(type_name: str, behaviour: type) -> None:
    """Makes Gleba's values of a type instances of a class, however they reach Python."""
    polyglot.register_interop_type(operations.type(type_name), behaviour)


def extras() -> dict[str, object]:
    """The names that the module has on this Python alone."""
    return {}


def native(value: Any) -> Any:
    """Python's own form of a nil, a big int or a long string, and any other value as it is."""
    if value is None:
        return None
    cls = type(value)
    return int(value) if cls is _NUMBER else str(value) if cls is _STRING else value


def new_bytes(size: int, fill: Callable[[object], object]) -> bytes:
    """Has `fill` write the bytes in place, before anything else can see them."""
    if size < _SHARED_BYTES or not _SEES_JAVA_ARRAYS:
        scratch = bytearray(size)
        fill(scratch)
        return bytes(scratch)
    data = bytes(size)
    fill(polyglot.storage(data))
    return data


class _Memory:
    """GraalPy's bulk paths, for Gleba's copies."""

    relay = bytes

    @staticmethod
    def find(array: Any) -> object:
        """The Java array that a contiguous array starts at. Where there is none it gives a copy of one byte, or None.

        `polyglot.storage` takes only bytes, and a decoder's error is the one place that shows any array's own memory
        as bytes. One byte is never valid UTF-16.
        """
        with memoryview(array) as view, view.cast("B") as flat, flat[:1] as first:
            try:
                _codecs.utf_16_le_decode(first, "strict", True)
            except UnicodeDecodeError as failure:
                return polyglot.storage(failure.object)
        return None

    @staticmethod
    def write(array: Any, offset: int, data: bytes, count: int) -> None:
        """Assigning to a slice of a view would go item by item."""
        _struct.pack_into(f"{count}s", array, offset, data)


_services["set_memory"](_Memory)
