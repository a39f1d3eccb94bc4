"""The one session in the JVM, and calls into it."""

from __future__ import annotations

import ctypes
import sys
import time
from collections.abc import Callable, Sequence, Sized
from threading import get_ident, main_thread
from traceback import walk_stack
from typing import Any

import jpype
import jpype.config
from gleba import _answers, _handles, _jvm, _loans, _process
from gleba._dlpack import tend_capsules, unclaimed
from gleba._errors import error
from gleba._handles import Handle, dropped, releases, token_of
from gleba._reader import buffer_numbered, read
from gleba._wire import PLAIN, QUICK, Message

_PATIENCE_AT_EXIT = 1.0

with _process.keeping_signals():
    _jvm.start()
    # With `dict=`, JPype finds the method through Python code, and loses what a signal's handler raises there.
    _answerer = jpype.JProxy("org.gleba.python.Answerer", inst=_answers)
    session: Any = jpype.JClass("org.gleba.python.Session")(_answerer)

_BUFFER, _INT = 1, 2  # As in `Shortcut.java`.
_shortcut = session.shortcut()
# With no types for its arguments, ctypes passes a bytes object as it lies.
_Function = ctypes.CFUNCTYPE(ctypes.c_int64)
_call: Callable[[bytes], int] = _Function(int(_shortcut.address(False)))
_call_on_main_thread: Callable[[bytes], int] = _Function(int(_shortcut.address(True)))
_call_by_jpype: Callable[[bytes, bool], Any] = session.call
_fetch = _shortcut.fetch
# The shortcut does not survive a JVM that the application has stopped, nor a stack that a script has nearly used up.
_needs_jpype: Sized = (True,) if jpype.config.onexit else _answers.under_way
_main = main_thread().ident
_last_answers = _answers.last_answers


class _Sharing:
    """What calls need of `_exchange` and `_owners`, which make calls themselves, and so fill this in."""

    __slots__ = ("call", "release", "released")

    def __init__(self) -> None:
        self.call: Callable[[tuple[object, ...]], Any] = call_with_objects
        """Makes a call whose values are not all quick to write."""

        self.released: Sequence[int] = (0,)
        """Its item is not 0 while borrowed memory is waiting to be given back."""

        self.release: Callable[[], None] = lambda: None


def send(message: bytes) -> Any:
    """Makes the call that a message describes."""
    thread = get_ident()
    if unclaimed:
        tend_capsules()
    if dropped:
        message += releases()
    try:
        if _needs_jpype:
            reply = _call_by_jpype(message, thread == _main)
            return None if reply is None else read(bytes(reply))[0]
        code = _call_on_main_thread(message) if thread == _main else _call(message)
        if not code:
            return None
        if code & 3 == _BUFFER:
            return buffer_numbered(code >> 2)
        return code >> 2 if code & 3 == _INT else read(bytes(_fetch(code >> 2)))[0]
    finally:
        if _last_answers:
            _last_answers.pop(thread, None)
        if sharing.released[0]:
            sharing.release()


class Operation(Handle):
    """A function of the bridge's. It takes no names, and its errors are ForeignErrors."""

    __slots__ = ()

    def __call__(*values: object) -> Any:
        try:
            message = b"".join([QUICK[type(value)](value) for value in values])
        except KeyError:
            pass
        else:
            return send(message)
        return sharing.call(values)


def call_with_objects(values: Sequence[object], sender: Callable[[bytes], Any] = send) -> Any:
    if _loans.is_collection_due():
        collect()
    message = Message()
    try:
        message.add(values)
        return sender(message.finish())
    finally:
        _loans.end(message.scope)


def define(type_name: str, cls: type[Handle]) -> None:
    """Makes the values of a type instances of a class from now on."""
    _handles.classes[type_name] = cls
    PLAIN[cls] = QUICK[cls] = token_of


def stop_other_threads() -> bool:
    """For the interpreter's exit. Gives whether the work that is still queued is worth waiting for."""
    is_orderly: bool = session.beginExit()
    # A thread that had left the JVM by then may still be inside JPype, waiting for the interpreter's lock.
    deadline = time.monotonic() + _PATIENCE_AT_EXIT
    while _threads_in_calls() > session.threadsStopped() and time.monotonic() < deadline:
        time.sleep(0.001)
    return is_orderly


def _threads_in_calls() -> int:
    stacks = map(walk_stack, sys._current_frames().values())
    return sum(any(frame.f_code is send.__code__ for frame, _ in stack) for stack in stacks)


def _refuse_in_child() -> None:
    global _call_by_jpype, _needs_jpype

    def refuse(*_: object) -> None:
        raise error("device", 'a forked process cannot use Gleba; start processes by the "spawn" method')

    _call_by_jpype, _needs_jpype = refuse, (True,)


sharing = _Sharing()
# Until the package has attached its classes, every value is one of these.
define("value", Operation)
define("host function", Operation)
builtins, host_member, evaluate, binding_names, binding, bind, next_item, collect = read(bytes(session.services()))[0]
_process.after_fork(_refuse_in_child)
