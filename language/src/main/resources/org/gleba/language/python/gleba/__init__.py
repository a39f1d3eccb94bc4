"""Gleba, a language for GPU kernels, as a library.

Every built-in is a name of this module, and `gleba.help(value)` describes one. So is every top-level name that
`gleba.eval` has defined, unless a built-in has that name.
"""

from __future__ import annotations

import builtins as _python

from gleba import _bridge, _calls, _values
from gleba._buffers import Buffer as Buffer
from gleba._errors import Error as Error

if _bridge.TYPE_CHECKING:
    from typing import Any

_BUILTINS = frozenset(_bridge.operations.names(_bridge.builtins))

# `from gleba import *` leaves Python's own print, range, sum and the like alone.
__all__ = [name for name in _BUILTINS if not hasattr(_python, name) and name != "gleba"]

_bridge.attach("value", _values.Value)
_bridge.attach("buffer", Buffer)
_bridge.attach("function", _values.Function)
_bridge.attach("graph", _values.Function)
_bridge.attach("concurrent", _values.Current)
for _name, _class in _values.CLASSES.items():
    _bridge.attach(_name.lower(), _class)

# Python's help() goes round __getattribute__.
_function: Any = type(_calls.builtin("help"))
_function.__doc__ = property(_bridge.operations.help)

globals().update(_extras := _bridge.extras())
__all__ += [name for name in _extras if name not in (*__all__, "load_ipython_extension")]

bindings: Any = _bridge.bindings
"""Gleba's top-level names, as attributes to read and to set."""


def eval(source: str) -> Any:
    """Runs Gleba code, and gives the value of its last expression. Its top-level names stay defined."""
    return _bridge.evaluate(source)


def __getattr__(name: str) -> Any:
    if _calls.gleba_name(name) in _BUILTINS:
        value = globals()[name] = _calls.builtin(name)
        return value
    if hasattr(bindings, name) and not name.startswith("__"):
        return _bridge.native(getattr(bindings, name))
    # These come last, so that they hide no struct of the user's.
    return _values.CLASSES.get(name) or _calls.builtin(name)


def __dir__() -> list[str]:
    defined = (name for name in dir(bindings) if not name.startswith("__"))
    # Gleba's `sorted` may be among this module's names by now.
    return _python.sorted({"Buffer", "Error", "bindings", "eval", *_BUILTINS, *_values.CLASSES, *_extras, *defined})
