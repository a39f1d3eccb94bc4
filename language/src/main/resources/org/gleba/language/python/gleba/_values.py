"""How Gleba's values behave in Python. The bridge makes them instances of these classes, so there are no wrappers."""

from __future__ import annotations

from _thread import _local

from gleba._bridge import ForeignError, identity_hash, native, operations
from gleba._calls import builtin, caller, member, run, set_member, subscripts
from gleba._errors import error, translated

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Self

_index = operations.index
_set_index = operations.set_index
_contains = operations.binary("in")
_call = caller(())
_by_threads, _by_threads_and_block = caller(("threads",)), caller(("threads", "block"))
_by_grid, _by_grid_and_block = caller(("grid",)), caller(("grid", "block"))
_ABSENT = object()


def _binary(symbol: str) -> Callable[[Any, object], Any]:
    operation = operations.binary(symbol)
    return lambda self, other: run(operation, self, other)


def _equality(symbol: str, if_unlike: bool) -> Callable[[Any, object], Any]:
    """An object that Gleba does not know, such as `pytest.approx(1)`, has the last word."""
    operation = operations.binary(symbol)

    def compare(self: object, other: object) -> Any:
        result = run(operation, self, other)
        return NotImplemented if result is if_unlike and not isinstance(other, Value) else result

    return compare


def _arithmetic(symbol: str) -> tuple[Callable[[Any, object], Any], ...]:
    """An operator's method, its reflected one and its in-place one."""
    operation, in_place = operations.binary(symbol), operations.in_place(symbol)
    return (
        lambda self, other: run(operation, self, other),
        lambda self, other: run(operation, other, self),
        lambda self, other: run(in_place, self, other),
    )


def _unary(symbol: str) -> Callable[[Any], Any]:
    operation = operations.unary(symbol)
    return lambda self: run(operation, self)


class Value:
    """Any of Gleba's values but a number, string, list, map or range."""

    __slots__ = ()

    __add__, __radd__, __iadd__ = _arithmetic("+")
    __sub__, __rsub__, __isub__ = _arithmetic("-")
    __mul__, __rmul__, __imul__ = _arithmetic("*")
    __truediv__, __rtruediv__, __itruediv__ = _arithmetic("/")
    __floordiv__, __rfloordiv__, __ifloordiv__ = _arithmetic("//")
    __mod__, __rmod__, __imod__ = _arithmetic("%")
    __pow__, __rpow__, __ipow__ = _arithmetic("**")
    __matmul__, __rmatmul__, __imatmul__ = _arithmetic("@")
    __lshift__, __rlshift__, __ilshift__ = _arithmetic("<<")
    __rshift__, __rrshift__, __irshift__ = _arithmetic(">>")
    __and__, __rand__, __iand__ = _arithmetic("&")
    __or__, __ror__, __ior__ = _arithmetic("|")
    __xor__, __rxor__, __ixor__ = _arithmetic("^")
    __eq__: Any = _equality("==", False)
    __ne__: Any = _equality("!=", True)
    __lt__, __le__, __gt__, __ge__ = _binary("<"), _binary("<="), _binary(">"), _binary(">=")
    __neg__, __pos__, __invert__ = _unary("-"), _unary("+"), _unary("~")

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError(f"{type(self).__name__} is for annotations and isinstance; Gleba's functions make the values")

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: object) -> Any:
        return self

    def __getattribute__(self, name: str) -> Any:
        # Not __getattr__, as GraalPy would first offer the methods of a list for anything that has elements.
        return object.__getattribute__(self, name) if name.startswith("__") else member(self, name)

    def __setattr__(self, name: str, value: object) -> None:
        set_member(self, name, value)

    def __dir__(self) -> list[str]:
        return list(run(operations.names, self))

    def __str__(self) -> str:
        return str(run(operations.str, self))

    def __repr__(self) -> str:
        return str(run(operations.repr, self))

    def __hash__(self) -> int:
        return identity_hash(self)

    def __bool__(self) -> bool:
        return True

    def __abs__(self) -> Any:
        return builtin("abs")(self)

    def __len__(self) -> int:
        return int(builtin("len")(self))

    def __getitem__(self, key: object) -> Any:
        return run(_index, self, *subscripts(key, self))

    def __setitem__(self, key: object, value: object) -> None:
        run(_set_index, self, value, *subscripts(key, self))

    def __delitem__(self, key: object) -> None:
        raise error("type", f"cannot delete from {self!r}")

    def __contains__(self, item: object) -> bool:
        return bool(run(_contains, item, self))

    def __iter__(self) -> Iterator[Any]:
        return map(native, items_of(self))

    def __enter__(self) -> Self:
        if not hasattr(self, "close"):
            raise error("type", f"{self!r} can be neither made current nor closed, so `with` does not take it")
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def items_of(value: Value) -> Iterator[Any]:
    return _translating(run(operations.items, value))


def _translating(items: Iterator[object]) -> Iterator[Any]:
    try:
        yield from items
    except ForeignError as foreign:
        raise translated(foreign) from None


class _Blocks(_local):
    """What ends each of a thread's `with` blocks."""

    def __init__(self) -> None:
        self.open: list[object] = []


_blocks = _Blocks()


class Current(Value):
    """A device, context, stream or `concurrent()`. As in Gleba, `with` makes it current and closes nothing."""

    __slots__ = ()

    def __enter__(self) -> Self:
        _blocks.open.append(run(operations.enter, self))
        return self

    def __exit__(self, *_: object) -> None:
        run(_call, _blocks.open.pop())


class Function(Value):
    """A function, method or dtype."""

    __slots__ = ()

    def __call__(self, /, *arguments: object, **named: object) -> Any:
        if not named:
            return run(_call, self, *arguments)
        return run(caller(tuple(named)), self, *arguments, *named.values())

    def __getattribute__(self, name: str) -> Any:
        return run(operations.help, self) if name == "__doc__" else Value.__getattribute__(self, name)


class Kernel(Function):
    """A kernel. Calling it is a launch."""

    __slots__ = ()

    def __call__(
        self,
        /,
        *arguments: object,
        threads: object = _ABSENT,
        grid: object = _ABSENT,
        block: object = _ABSENT,
        **named: object,
    ) -> None:
        # The usual forms skip the work on a dict, which costs more than the launch.
        try:
            if named or (threads is _ABSENT) is (grid is _ABSENT):
                sizes = {"threads": threads, "grid": grid, "block": block}
                named |= {name: size for name, size in sizes.items() if size is not _ABSENT}
                caller(tuple(named))(self, *arguments, *named.values())
            elif grid is _ABSENT:
                if block is _ABSENT:
                    _by_threads(self, *arguments, threads)
                else:
                    _by_threads_and_block(self, *arguments, threads, block)
            elif block is _ABSENT:
                _by_grid(self, *arguments, grid)
            else:
                _by_grid_and_block(self, *arguments, grid, block)
        except ForeignError as foreign:
            raise translated(foreign) from None


def _named(name: str, base: type[Value], meaning: str) -> type[Value]:
    return type(name, (base,), {"__slots__": (), "__module__": "gleba", "__doc__": meaning})


CLASSES = {
    cls.__name__: cls
    for cls in (
        Kernel,
        _named("DType", Function, "The type of a buffer's elements."),
        _named("Device", Current, "A GPU under one driver, or the CPU."),
        _named("Context", Current, "What owns buffers, streams and modules on a device."),
        _named("Stream", Current, "A queue of work."),
        _named("Event", Value, "A point in a stream's work."),
        _named("Module", Value, "Compiled code, whose kernels are its attributes."),
    )
}
"""For annotations and `isinstance`. In lower case, each name is that of Gleba's type."""
