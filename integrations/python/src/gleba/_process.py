"""Keeps the process Python's, though a JVM runs in it: its signals, its children and its end."""

from __future__ import annotations

import atexit
import ctypes
import faulthandler
import functools
import gc
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import jpype
import jpype.config

_SUSPEND_VARIABLE = "_JAVA_SR_SIGNUM"
_SIGACTION_BYTES = 256


def _save(*names: str) -> Callable[[], None]:
    """Gives the function that puts these signals' handlers back as they are now."""
    if os.name != "posix":
        return lambda: None
    sigaction = ctypes.CDLL(None).sigaction
    saved = {getattr(signal, name): ctypes.create_string_buffer(_SIGACTION_BYTES) for name in names}
    for number, action in saved.items():
        sigaction(number, None, action)

    def restore() -> None:
        for number, action in saved.items():
            sigaction(number, action, None)

    return restore


@contextmanager
def keeping_signals() -> Iterator[None]:
    """For the JVM's start, which would take SIGUSR2, SIGPIPE and SIGXFSZ."""
    is_ours = not jpype.isJVMStarted()
    restore = _save("SIGPIPE", "SIGXFSZ")
    moves_signal = hasattr(signal, "SIGRTMAX") and _SUSPEND_VARIABLE not in os.environ
    if moves_signal:
        os.environ[_SUSPEND_VARIABLE] = str(signal.SIGRTMAX - 2)
    try:
        yield
    finally:
        restore()
        if moves_signal:
            del os.environ[_SUSPEND_VARIABLE]
    faulthandler.enable, faulthandler.disable = _sparing(faulthandler.enable), _sparing(faulthandler.disable)
    if is_ours:
        # Destroying the JVM would take buffers from later exit handlers, and memory from arrays that share it.
        jpype.config.onexit = False
        _keep_collections_apart()


def _keep_collections_apart() -> None:
    """JPype follows each of the JVM's collections with a full one of Python's, on a thread of its own.

    That takes long once PyTorch is loaded, and aborts the process if the interpreter is ending. JPype learns of a
    collection from one phantom reference, and a cleared one is never queued.
    """
    # It also forces the JVM's whenever the process has grown, as it does several times while PyTorch is imported.
    gc.callbacks[:] = [callback for callback in gc.callbacks if getattr(callback, "__module__", None) != "_jpype"]
    queue = jpype.JClass("org.jpype.ref.JPypeReferenceQueue").getInstance()
    for field in queue.getClass().getDeclaredFields():
        if field.getName() == "sentinel":
            field.setAccessible(True)
            # One that the collector has cleared is about to be replaced.
            while (sentinel := field.get(queue)).refersTo(None):
                time.sleep(0.001)
            sentinel.clear()


def _sparing(function: Callable[..., None]) -> Callable[..., None]:
    """A JVM raises and handles these signals all the time, and dies without its handlers. pytest would take them."""

    @functools.wraps(function)
    def spare(*arguments: Any, **named: Any) -> None:
        restore = _save("SIGSEGV", "SIGBUS", "SIGFPE", "SIGILL")
        try:
            function(*arguments, **named)
        finally:
            restore()

    return spare


def after_fork(action: Callable[[], None]) -> None:
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=action)


class _Last:
    """The interpreter lets go of its exit handlers' arguments when all of them have run, and threads still do."""

    def __init__(self, action: Callable[[], None]) -> None:
        self._action, self._process = action, os.getpid()

    def __del__(self) -> None:
        if os.getpid() == self._process and jpype.isJVMStarted():
            self._action()
            if not jpype.config.onexit:
                # Its thread would take the interpreter's lock after a collection, and abort the process.
                jpype.JClass("org.jpype.ref.JPypeReferenceQueue").getInstance().stop()


def after_exit_handlers(action: Callable[[], None]) -> None:
    atexit.register(id, _Last(action))
