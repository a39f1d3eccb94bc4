"""Python's side of a session: running a piece of code, mirroring Gleba's names, and looking at names."""

from __future__ import annotations

import _ast
import builtins
import io
import os
import site
import sys

import gleba
from gleba._bridge import native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ABSENT = object()
FUNCTION: type = type(lambda: None)
MODULE: type = type(sys)

main = vars(sys.modules["__main__"])
main["gleba"] = gleba
agreed = dict(main)
sources: dict[str, str] = {}


def unbuffered(stream: Any) -> io.TextIOWrapper:
    """With no buffer of their own, Python's lines stay in order with Gleba's."""
    raw = io.FileIO(stream.fileno(), "w", closefd=False)
    return io.TextIOWrapper(raw, encoding="utf-8", errors="backslashreplace", write_through=True)


sys.stdout, sys.stderr = unbuffered(sys.stdout), unbuffered(sys.stderr)
sys.path[:0] = ["", *filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))]
if sys.flags.no_site:
    site.main()


def put(name: str, value: object) -> None:
    main[name] = agreed[name] = native(value)


def changes() -> list[tuple[str, object, bool]]:
    """Each name that code has set, its value, and whether that is data."""
    changed = [
        (name, value, not (callable(value) or type(value) is MODULE))
        for name, value in main.items()
        if agreed.get(name, ABSENT) is not value and type(name) is str and not name.startswith("__")
    ]
    agreed.update((name, value) for name, value, _ in changed)
    return changed


def run(code: str, name: str) -> tuple[object, ...]:
    """Gives the value of the last expression alone, or a failure's class, message and report."""
    sources[name] = code
    try:
        tree: Any = compile(code, name, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], _ast.Expr) else None
        exec(compile(tree, name, "exec", dont_inherit=True), main)  # noqa: S102
        if last is None:
            return (None,)
        expression: Any = _ast.Expression(last.value)
        return (eval(compile(expression, name, "eval", dont_inherit=True), main),)
    except BaseException as failure:  # noqa: BLE001
        return type(failure).__name__, str(failure), report(failure)


def report(failure: BaseException) -> str:
    """The traceback, without the frames of this file and of the package."""
    # These take long to import, and most code does not fail.
    linecache, traceback = __import__("linecache"), __import__("traceback")
    for name, code in sources.items():
        linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    sources.clear()
    summary = traceback.TracebackException.from_exception(failure)
    summary.stack[:] = [frame for frame in summary.stack if not frame.filename.startswith("<gleba")]
    return "".join(summary.format()).rstrip()


def describe(value: object) -> str:
    return repr(value)


def spaces(value: object) -> list[Any]:
    """The dicts in which a value's attributes lie. Unlike getattr and dir, reading them runs no code."""
    classes = [*(value.__mro__ if issubclass(type(value), type) else ()), *type(value).__mro__]  # type: ignore[attr-defined]
    found = [vars(cls) for cls in classes]
    slot = next((space["__dict__"] for space in found if "__dict__" in space), None)
    if type(value) is MODULE or (slot is not None and type(slot) is not property and not issubclass(type(value), type)):
        found.insert(0, object.__getattribute__(value, "__dict__"))
    return found


def resolve(path: str) -> tuple[object, list[Any]]:
    value, inside = ABSENT, [main, vars(builtins)]
    for name in path.split(".") if path else ():
        value = next((space[name] for space in inside if name in space), ABSENT)
        inside = [] if value is ABSENT or type(value) is property else spaces(value)
    return value, inside


def members(path: str) -> list[str]:
    return [name for space in resolve(path)[1] for name in space if type(name) is str]


def about(path: str) -> str:
    value: Any = resolve(path)[0]
    if value is ABSENT:
        return ""
    name = path.rpartition(".")[2]
    cls: type = type(value)
    if cls is FUNCTION:
        head = f"{name}({', '.join(value.__code__.co_varnames[: value.__code__.co_argcount])})"
    else:
        head = f"{name}: {cls.__name__}"
    text = value.__doc__ if cls in (FUNCTION, MODULE, type, type(len)) else None
    return f"{head}\n{text}" if type(text) is str else head
