"""What a buffer has in Python beyond other values."""

from __future__ import annotations

from gleba._bridge import new_bytes, operations
from gleba._calls import builtin, member, run
from gleba._errors import error
from gleba._values import Value, items_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_OWN_METHODS = ("tobytes", "tolist", "to_list")
_CODES = dict(zip(("bool", "i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "f32", "f64"), "?bBhHiIqQfd"))


class Shape(list[int]):
    """A list, as in Gleba, that also equals the tuple that NumPy's users expect."""

    def __eq__(self, other: object) -> bool:
        return list(self) == (list(other) if isinstance(other, tuple) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other


def _lists(nested: Any, depth: int) -> Any:
    return [_lists(item, depth - 1) for item in nested] if depth else nested


class Buffer(Value):
    """A typed, strided view of device memory."""

    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        if name.startswith("__") or name in _OWN_METHODS:
            return object.__getattribute__(self, name)
        return Shape(member(self, name)) if name == "shape" else member(self, name)

    def __dir__(self) -> list[str]:
        return list({*Value.__dir__(self), *_OWN_METHODS})

    def tobytes(self) -> bytes:
        """The elements in C's order and layout."""
        return new_bytes(self.size * self.dtype.size, self.read_into)

    def __bytes__(self) -> bytes:
        return self.tobytes()

    def to_list(self) -> Any:
        """The elements in Python's own lists, nested by axis."""
        code: Any = _CODES.get(self.dtype.name)
        if code is None or self.size == 0:
            return _lists(member(self, "to_list")(), self.ndim)
        return memoryview(self.tobytes()).cast(code, list(self.shape)).tolist()

    tolist = to_list

    def __iter__(self) -> Iterator[Any]:
        # Only these elements can be big ints, which need converting.
        return Value.__iter__(self) if self.dtype.name == "u64" else items_of(self)

    def __reversed__(self) -> Iterator[Any]:
        return iter(self[::-1])

    def __bool__(self) -> bool:
        return bool(self.item() if self.size == 1 else run(operations.truth, self))

    def __float__(self) -> float:
        return float(builtin("float")(self))

    def __int__(self) -> int:
        return int(builtin("int")(self))

    def __index__(self) -> int:
        number = self.item() if self.ndim == 0 else None
        if type(number) is not int:
            raise error("type", f"an index must be an int, not {self!r}")
        return number

    def __round__(self, digits: int | None = None) -> Any:
        return round(self.item(), digits)

    def __format__(self, spec: str) -> str:
        return format(self.item(), spec) if spec else str(self)

    def __copy__(self) -> Any:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Any:
        return self.copy()
