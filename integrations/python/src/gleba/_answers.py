"""What the JVM asks of Python's objects. Each function gives the values of its answer."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, MutableSequence
from itertools import islice
from threading import get_ident
from typing import Any

from gleba import _handles, _loans, _memory, _reader
from gleba._errors import Error
from gleba._wire import Message

last_answers: dict[int, object] = {}
"""By thread, what the JVM may still be reading."""

under_way: list[None] = []
"""Has an item for each question that any thread is answering."""


def _page(items: Any, start: int, count: int) -> Iterable[object]:
    length = len(items)
    stop = min(start + count, length)
    if type(items) in (list, tuple):
        return (length, *items[start:stop])
    return (length, *(items[index] for index in range(start, stop)))


def _set_item(items: Any, key: Any, value: object) -> Iterable[object]:
    if isinstance(items, MutableSequence) and key == len(items):
        items.append(value)
    elif hasattr(items, "__setitem__"):
        items[key] = value
    else:
        return (False,)
    return (True,)


def _has_key(entries: Any, key: object) -> Iterable[object]:
    return (key.__hash__ is not None and key in entries,)


def _set_attribute(owner: object, name: str, value: object) -> Iterable[object]:
    setattr(owner, name, value)
    return ()


def _write(stream: str, text: str) -> Iterable[object]:
    target = getattr(sys, stream)
    if target is not None:
        target.write(text)
    return ()


_QUESTIONS: dict[str, Callable[..., Iterable[object]]] = {
    "call": lambda function, *arguments: (function(*arguments),),
    "has_attribute": lambda owner, name: (hasattr(owner, name),),
    "attribute": lambda owner, name: (getattr(owner, name),),
    "set_attribute": _set_attribute,
    "attributes": lambda owner: [name for name in dir(owner) if not name.startswith("_")],
    "iterator": lambda items: (iter(items),),
    "next_item": lambda items: tuple(islice(items, 1)),
    "page": _page,
    "item": lambda entries, key: (entries[key],),
    "set_item": _set_item,
    "has_key": _has_key,
    "entries": lambda entries: [part for entry in entries.items() for part in entry],
    "type": lambda value: (type(value).__name__,),
    "text": lambda value: (repr(value),),
    "write": _write,
}


def answer(request: Any) -> bytes:
    """An exception that leaves this function ends the call that led here, and no script can catch it."""
    under_way.append(None)
    try:
        return _answer(bytes(request))
    finally:
        under_way.pop()


def _answer(data: bytes) -> bytes:
    question, *details = _reader.read(data)
    if question == "nothing":
        # To be here was the point: the interpreter has run the signals' handlers.
        return b""
    message = last_answers[get_ident()] = Message()
    try:
        if question == "memory":
            view, description = _memory.describe(details[0])
            message.held.append(view)
            message.add(description)
        else:
            scope = _loans.scope_of(_reader.subject_number(data)) if question == "page" else None
            message.add(_QUESTIONS[question](*details), scope)
    except Exception as raised:  # noqa: BLE001
        if isinstance(raised, Error):
            message.add_exception(raised, raised.kind, raised.message)
        else:
            message.add_exception(raised, "user", f"{type(raised).__name__}: {raised}")
    return message.finish() + _handles.releases()
