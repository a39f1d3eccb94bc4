"""The one session in the JVM, and calls into it."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Sequence
from threading import get_ident, main_thread
from traceback import walk_stack
from typing import Any

import jpype
from gleba import _answers, _handles, _jvm, _loans, _process
from gleba._dlpack import tend_capsules, unclaimed
from gleba._errors import error
from gleba._handles import Handle, dropped, releases, token_of
from gleba._reader import result
from gleba._wire import PLAIN, QUICK, Message

_PATIENCE_AT_EXIT = 1.0

with _process.keeping_signals():
    _jvm.start()
    # With `dict=`, JPype finds the method through Python code, and loses what a signal's handler raises there.
    _answerer = jpype.JProxy("org.gleba.python.Answerer", inst=_answers)
    session: Any = jpype.JClass("org.gleba.python.Session")(_answerer)

_call, _call_on_main_thread = session.call, session.callOnMainThread
_main = main_thread().ident
_last_answers = _answers.last_answers
_quick_writer = QUICK.get


class _Sharing:
    """What calls need of `_exchange` and `_owners`, which make calls themselves, and so fill this in."""

    __slots__ = ("call", "release", "released")

    def __init__(self) -> None:
        self.call: Callable[[tuple[object, ...], list[bytes]], Any] = lambda values, _: call_with_objects(values)
        """Goes on with a call of which only the first values were quick to write."""

        self.released: Sequence[int] = (0,)
        """Its item is not 0 while borrowed memory is waiting to be given back."""

        self.release: Callable[[], None] = lambda: None


def send(message: bytes) -> Any:
    """Makes the call that a message describes."""
    thread = get_ident()
    if unclaimed:
        tend_capsules()
    try:
        reply = (_call_on_main_thread if thread == _main else _call)(message + releases() if dropped else message)
    finally:
        if _last_answers:
            _last_answers.pop(thread, None)
    try:
        return None if reply is None else result(bytes(reply))
    finally:
        if sharing.released[0]:
            sharing.release()


class Operation(Handle):
    """A function of the bridge's. It takes no names, and its errors are ForeignErrors."""

    __slots__ = ()

    def __call__(*values: object) -> Any:
        parts = []
        try:
            for value in values:
                if (write := _quick_writer(type(value))) is None:
                    break
                parts.append(write(value))
        except KeyError:
            pass
        return send(b"".join(parts)) if len(parts) == len(values) else sharing.call(values, parts)


def call_with_objects(values: tuple[object, ...]) -> Any:
    if _loans.is_collection_due():
        collect()
    message = Message()
    try:
        message.add(values)
        return send(message.finish())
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
    global _call, _call_on_main_thread

    def refuse(_: bytes) -> None:
        raise error("device", 'a forked process cannot use Gleba; start processes by the "spawn" method')

    _call = _call_on_main_thread = refuse


sharing = _Sharing()
# Until the package has attached its classes, every value is one of these.
define("value", Operation)
define("host function", Operation)
builtins, host_member, evaluate, binding_names, binding, bind, next_item, collect = result(bytes(session.services()))
_process.after_fork(_refuse_in_child)
