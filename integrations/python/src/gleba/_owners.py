"""Gleba's side of an exchange, and the objects that own the memory which it has borrowed."""

from __future__ import annotations

import ctypes
import gc
import os
import sys
from collections.abc import Callable
from functools import cache
from itertools import count
from threading import Lock
from types import SimpleNamespace
from typing import Any

from gleba import _dlpack, _link
from gleba._bridge import operations
from gleba._calls import member, run
from gleba._foreign import Layout
from gleba._handles import token_of
from gleba._link import send
from gleba._wire import write_int64

_KEPT, _RELEASED = 0, 1  # The words of `ArrayOwners.java`.
_OLDEST_GENERATION = 2
_MOST_DESCRIPTIONS = 4096

_owners: dict[int, object] = {}
_numbers = count()
_descriptions: dict[Layout, object] = {}
_retired: dict[Layout, object] = {}
_starting, _releasing = Lock(), Lock()
_process = os.getpid()

known: dict[tuple[object, ...], bytes] = {}
"""What `describe` gave, by the values that make a layout. So nothing is known of an array from one call to the next."""


@cache
def gleba() -> SimpleNamespace:
    """The functions of `HostExchange.java`, as plain operations. Nothing of this runs until something is shared."""
    with _starting:
        return _start()


@cache
def _start() -> SimpleNamespace:
    exchange = run(operations.unlisted, "exchange")(operations.counted)
    functions = SimpleNamespace()
    for name in run(operations.names, exchange):
        setattr(functions, name, member(exchange, name))
    functions.signals = memoryview((ctypes.c_int64 * 2).from_address(functions.signals())).cast("B").cast("q")
    _link.sharing.release, _link.sharing.released = _release, functions.signals[_RELEASED:]
    gc.callbacks.append(_after_collection)
    return functions


def describe(layout: Layout) -> bytes:
    """The token of Gleba's checked form of a layout."""
    global _descriptions, _retired
    description = _descriptions.get(layout)
    if description is None:
        if len(_descriptions) >= _MOST_DESCRIPTIONS:
            # A message that is being written may have their tokens, so they stay for one more round.
            _descriptions, _retired = {}, _descriptions
            known.clear()
        description = gleba().describe(*layout[:5], len(layout.shape), *layout.shape, *layout.strides)
        description = _descriptions.setdefault(layout, description)
    return token_of(description)


@cache
def owning(operation: str) -> Callable[[object, bytes], Any]:
    """Gives the function that calls an operation on an owner's arrays, and keeps that for as long as Gleba needs it."""
    exchange = gleba()
    signals, head = exchange.signals, token_of(getattr(exchange, operation))

    def call(owner: object, arguments: bytes) -> Any:
        number, kept = next(_numbers), signals[_KEPT]
        try:
            return send(head + write_int64(number) + arguments)
        finally:
            if signals[_KEPT] != kept:
                # In this order, as another thread may hear of its release at any moment.
                _owners[number] = owner
                if not exchange.is_kept(number):
                    _owners.pop(number, None)

    return call


def _release() -> None:
    """Lets go of the owners that Gleba has done with. Their finalizers may call Gleba, and so come here again."""
    while gleba().signals[_RELEASED] and _releasing.acquire(blocking=False):
        try:
            _owners.pop(gleba().next_released(), None)
        finally:
            _releasing.release()


def _after_collection(phase: str, info: dict[str, int], is_finalizing: Any = sys.is_finalizing) -> None:
    """Makes a full collection here one in the JVM too, which is what finds a shared buffer that was dropped."""
    if is_finalizing() or phase != "stop" or info["generation"] != _OLDEST_GENERATION or os.getpid() != _process:
        return
    # With no caller it is JPype's answer to a collection in an application's JVM, and another would never end. In this
    # package's own code a reply may be half read.
    caller = sys._getframe().f_back
    if caller is None or caller.f_globals.get("__package__") == __package__:
        return
    _dlpack.tend_capsules(len(_dlpack.unclaimed))
    while True:
        owners = len(_owners)
        # Dropped handles go back only at the end of a call.
        gleba().is_kept(0)
        gleba().collect()
        # An owner that has gone may have been over another buffer.
        if len(_owners) >= owners:
            break
