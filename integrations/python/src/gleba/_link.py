"""The one session in the JVM, and calls into it."""

from __future__ import annotations

from threading import get_ident, main_thread
from typing import Any

import jpype

from gleba import _answers, _handles, _jvm, _loans, _process
from gleba._errors import error
from gleba._handles import Handle, dropped, releases, token_of
from gleba._reader import read
from gleba._wire import PLAIN, Message

with _process.keeping_signals():
    _jvm.start()
    _answerer = jpype.JProxy("org.gleba.python.Answerer", dict={"answer": _answers.answer})
    session: Any = jpype.JClass("org.gleba.python.Session")(_answerer)

_call, _call_on_main_thread = session.call, session.callOnMainThread
_main = main_thread().ident
_last_answers = _answers.last_answers


def send(message: bytes) -> Any:
    """Makes the call that a message describes."""
    thread = get_ident()
    try:
        reply = (_call_on_main_thread if thread == _main else _call)(message + releases() if dropped else message)
    finally:
        if _last_answers:
            _last_answers.pop(thread, None)
    return None if reply is None else read(bytes(reply))[0]


class Operation(Handle):
    """A function of the bridge's. It takes no names, and its errors are ForeignErrors."""

    __slots__ = ()

    def __call__(*values: object) -> Any:
        try:
            message = b"".join([PLAIN[type(value)](value) for value in values])
        except KeyError:
            pass
        else:
            return send(message)
        return _call_with_objects(values)


def _call_with_objects(values: tuple[object, ...]) -> Any:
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
    PLAIN[cls] = token_of


def _refuse_in_child() -> None:
    global _call, _call_on_main_thread

    def refuse(_: bytes) -> None:
        raise error("device", 'a forked process cannot use Gleba; start processes by the "spawn" method')

    _call = _call_on_main_thread = refuse


# Until the package has attached its classes, every value is one of these.
define("value", Operation)
define("host function", Operation)
builtins, host_member, evaluate, binding_names, binding, bind, next_item, collect = read(bytes(session.services()))[0]
_process.after_fork(_refuse_in_child)
