"""What the shared source needs of a Python, on CPython. It takes the place of GraalPy's file of this name."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gleba import _link, _memory, _process
from gleba._handles import Handle, hash_of
from gleba._reader import ForeignError

# The shared source takes these two from here.
__all__ = ["TYPE_CHECKING", "ForeignError"]

builtins: Any = _link.builtins
identity_hash: Callable[[object], int] = hash_of


class _Operations:
    """The functions of Gleba's layer for hosts, as attributes."""

    def __getattr__(self, name: str) -> Any:
        operation = vars(self)[name] = _link.host_member(name)
        return operation


class _Bindings:
    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        for value in _link.binding(name):
            return value
        raise AttributeError(f"Gleba has no top-level name {name!r}")

    def __setattr__(self, name: str, value: object) -> None:
        _link.bind(name, value)

    def __dir__(self) -> list[str]:
        return list(_link.binding_names())


class _Iterator(Handle):
    __slots__ = ()

    def __iter__(self) -> _Iterator:
        return self

    def __next__(self) -> Any:
        for item in _link.next_item(self):
            return item
        raise StopIteration


operations: Any = _Operations()
bindings: Any = _Bindings()
_link.define("iterator", _Iterator)


def evaluate(source: str, name: str = "<eval>") -> Any:
    from gleba._calls import run

    return run(_link.evaluate, source, name)


def attach(type_name: str, behaviour: type) -> None:
    """Makes Gleba's values of a type instances of a class."""
    from gleba._arrays import ArrayMethods
    from gleba._launch import Launching
    from gleba._protocols import Protocols

    additions: dict[str, tuple[type, ...]] = {"buffer": (Protocols, ArrayMethods), "kernel": (Launching,)}
    bases = (*additions.get(type_name, ()), behaviour)
    members = {"__slots__": (), "__module__": "gleba", "__doc__": behaviour.__doc__}
    _link.define(type_name, type(behaviour.__name__, (*bases, Handle), members))


def extras() -> dict[str, object]:
    """The names that the module has on this Python alone, or in another form."""
    from gleba._arrays import buffer_function
    from gleba._exchange import from_dlpack

    if ipython := sys.modules.get("IPython"):
        from gleba._magic import show_inline

        show_inline(ipython.get_ipython())
    return {"load_ipython_extension": _load_ipython_extension, "buffer": buffer_function(), "from_dlpack": from_dlpack}


def _load_ipython_extension(shell: object) -> None:
    from gleba._magic import load_ipython_extension

    load_ipython_extension(shell)


def native(value: Any) -> Any:
    """Values come in Python's own form already."""
    return value


def new_bytes(size: int, fill: Callable[[object], object]) -> bytes:
    data, view = _memory.blank_bytes(size)
    fill(view)
    return data


def _finish() -> None:
    """As at the end of a script, waits for what kernels print, and reports a fault that nothing has raised."""
    if _link.stop_other_threads() and not hasattr(sys, "last_value"):
        try:
            _link.evaluate("", "<exit>")
        except ForeignError as fault:
            print(fault.report, file=sys.stderr)


_process.after_exit_handlers(_finish)
