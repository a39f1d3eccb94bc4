"""Calls into Gleba, with Python's results and exceptions."""

from __future__ import annotations

from keyword import iskeyword

from gleba._bridge import ForeignError, builtins, native, operations
from gleba._errors import NoMember, error, translated

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_member = operations.member
_set_member = operations.set_member
_slice = operations.slice
_callers: dict[tuple[str, ...], Any] = {}


def run(operation: Any, *arguments: object) -> Any:
    """Runs one of the bridge's operations."""
    try:
        return native(operation(*arguments))
    except ForeignError as foreign:
        raise translated(foreign) from None


def caller(names: tuple[str, ...]) -> Any:
    """The operation that calls its first argument with the rest, the last of which have these names."""
    known = _callers.get(names)
    if known is None:
        for name in names:
            if not name.isidentifier():
                raise error("type", f"{name!r} is not the name of an argument")
        known = _callers.setdefault(names, operations.caller(",".join(map(gleba_name, names))))
    return known


def gleba_name(name: str) -> str:
    """Python's keywords are spelled with an underscore after them, as in `module.global_`."""
    return name[:-1] if name.endswith("_") and iskeyword(name[:-1]) else name


def member(owner: object, name: str) -> Any:
    try:
        return native(_member(owner, gleba_name(name)))
    except ForeignError as foreign:
        raise translated(foreign, NoMember) from None


def set_member(owner: object, name: str, value: object) -> None:
    try:
        _set_member(owner, gleba_name(name), value)
    except ForeignError as foreign:
        raise translated(foreign, NoMember) from None


def builtin(name: str) -> Any:
    return member(builtins, name)


def subscripts(key: object, owner: Any) -> list[object]:
    """What is between Python's square brackets, for Gleba."""
    parts = key if type(key) is tuple else (key,)
    converted: list[object] = []
    for position, part in enumerate(parts):
        if type(part) is slice:
            converted.append(run(_slice, part.start, part.stop, part.step))
        elif part is not Ellipsis:
            converted.append(part)
        elif any(later is Ellipsis for later in parts[position + 1 :]):
            raise error("index", "a subscript can have only one '...'")
        else:
            named = sum(other is not None for other in parts) - 1
            converted += [run(_slice, None, None, None)] * (getattr(owner, "ndim", 1) - named)
    return converted
