"""Gleba's errors as Python exceptions."""

from __future__ import annotations


class Error(Exception):
    """An error from Gleba. Most are also instances of the built-in exception that fits their kind."""

    kind: str
    """As in Gleba: "type", "value", "index", "closed" and so on."""

    message: str
    """The sentence, with its hint."""

    report: str
    """What the command line would print, with the place and the calls if the error is in Gleba code."""

    def __str__(self) -> str:
        return str(self.args[0])

    def __reduce__(self) -> tuple[object, ...]:
        # Pickling would look for its class by name, and `gleba` has none for those that `_also` makes.
        return _revived, (self.kind, self.message, isinstance(self, NoMember)), vars(self)


def _also(builtin: type[Exception]) -> type[Error]:
    return type(builtin.__name__, (Error, builtin), {"__module__": "gleba"})


Error.__module__ = "gleba"
NoMember = _also(AttributeError)
_ValueError = _also(ValueError)
_RuntimeError = _also(RuntimeError)
_BY_KIND = {
    "syntax": _also(SyntaxError),
    "name": _also(NameError),
    "type": _also(TypeError),
    "value": _ValueError,
    "index": _also(IndexError),
    "closed": _ValueError,
    "compile": _RuntimeError,
    "device": _RuntimeError,
    "memory": _also(MemoryError),
    "stack": _also(RecursionError),
    "io": _also(OSError),
    "permission": _also(PermissionError),
    "assert": _also(AssertionError),
}


def error(kind: str, message: str, cls: type[Error] | None = None) -> Error:
    made = (cls or _BY_KIND.get(kind, Error))(message)
    made.kind, made.message, made.report = kind, message, f"error: {message}"
    return made


def _revived(kind: str, message: str, is_for_member: bool) -> Error:
    return error(kind, message, NoMember if is_for_member else None)


def translated(foreign: BaseException, for_name: type[Error] | None = None) -> BaseException:
    """The exception for one of Gleba's; any other language's stays itself. `for_name` is the class for a name error."""
    kind, message, report = (getattr(foreign, name, None) for name in ("kind", "message", "report"))
    if kind is None or report is None:
        return foreign
    made = error(str(kind), str(message), for_name if kind == "name" else None)
    made.report = str(report)
    if not made.report.startswith("error: "):
        made.add_note(made.report)
    return made
