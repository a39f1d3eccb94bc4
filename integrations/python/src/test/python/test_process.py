"""Signals, forks and the interpreter's end."""

import faulthandler
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import gleba
import pytest

SPIN = "kernel spin(b: i32[]) { while atomic_add(b[0], 0) == 0 { } }\n"
ENDLESS = {
    "a loop": "while true { try { while true { } } catch e { } }",
    "a printing loop": 'while true { try { print("") } catch e { } }',
    "a loop of calls to Python": "while true { try { nothing() } catch e { } }",
    "a kernel": SPIN + 'with device("cpu") { spin(zeros(1, dtype: i32), threads: 1) }',
    "a kernel on every core": SPIN + 'with device("cpu") { spin(zeros(1, dtype: i32), threads: 1 << 24) }',
}


@contextmanager
def signalled(number: int, handler: Callable[..., object]) -> Iterator[None]:
    """The signal comes once the script has called `begun()`."""
    timer = threading.Timer(0.3, os.kill, (os.getpid(), number))
    gleba.bindings.begun, gleba.bindings.nothing = timer.start, lambda: None
    previous = signal.signal(number, handler)
    try:
        yield
    finally:
        timer.join()
        signal.signal(number, previous)


@pytest.mark.parametrize("work", ENDLESS)
def test_ctrl_c_stops(work: str) -> None:
    with signalled(signal.SIGINT, signal.default_int_handler), pytest.raises(KeyboardInterrupt):
        gleba.eval("begun()\n" + ENDLESS[work])
    assert (gleba.arange(3) + 1).to_list() == [1, 2, 3]


def test_a_handler_that_returns_stops_nothing() -> None:
    flag = [False]
    with signalled(signal.SIGUSR2, lambda *_: flag.__setitem__(0, True)):
        assert gleba.eval('fn(flag) { begun(); while not flag[0] { }; return "done" }')(flag) == "done"


def test_a_kernel_runs_on_after_a_handler() -> None:
    calls: list[int] = []

    def handle(*_: object) -> None:
        calls.append(1)
        if len(calls) == 1:
            signal.setitimer(signal.ITIMER_REAL, 0.2)
        else:
            raise TimeoutError

    with signalled(signal.SIGALRM, handle), pytest.raises(TimeoutError):
        gleba.eval("begun()\n" + ENDLESS["a kernel on every core"])
    assert len(calls) == 2


def test_a_handler_cannot_use_gleba_in_the_middle_of_a_call() -> None:
    with signalled(signal.SIGUSR1, lambda *_: gleba.zeros(1)), pytest.raises(RuntimeError, match="signal handler"):
        gleba.eval("begun()\nwhile true { }")


def test_faulthandler_leaves_the_jvm_its_signals() -> None:
    faulthandler.disable()
    faulthandler.enable(sys.__stderr__ or 2)
    # The JVM notices the end of the stack by a SIGSEGV.
    with pytest.raises(RecursionError):
        gleba.eval("fn sink(n) => sink(n + 1) + 1\nsink(0)")


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_is_told_to_spawn() -> None:
    b = gleba.zeros(1)
    child = os.fork()
    if child == 0:
        try:
            b.to_list()
        except RuntimeError as error:
            os._exit(7 if "spawn" in str(error) else 1)
        os._exit(2)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7


def start(program: str) -> subprocess.Popen[str]:
    return subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_an_exit_runs_handlers_and_waits_for_no_daemon() -> None:
    program = start(f"""
import atexit, sys, threading
atexit.register(lambda: print(b.to_list()))
import gleba
b = gleba.ones(1)
gleba.bindings.nothing = lambda: None
def forever(source):
    while True:
        gleba.eval(source)
for source in ("1", {ENDLESS["a loop"]!r}, {ENDLESS["a loop of calls to Python"]!r}):
    threading.Thread(target=forever, args=(source,), daemon=True).start()
sys.exit(3)
""")
    out, _ = program.communicate(timeout=120)
    assert (program.returncode, out) == (3, "[1.0]\n")


def test_a_fault_that_nothing_read_is_reported_at_the_end() -> None:
    program = start(
        'import gleba\ngleba.eval("kernel stray(b: f32[]) { b[9] = 1 }\\nstray")(gleba.zeros(1), threads=1)'
    )
    assert "index 9 is out of range" in program.communicate(timeout=120)[1]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_process_as_usual(number: int) -> None:
    program = start(
        "import signal, gleba\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
        'gleba.eval("fn(f) { f(); while true { } }")(lambda: print("ready", flush=True))'
    )
    assert program.stdout and program.stdout.readline() == "ready\n"
    time.sleep(0.1)
    program.send_signal(number)
    _, errors = program.communicate(timeout=120)
    assert program.returncode == -number
    assert errors.endswith("KeyboardInterrupt\n") if number == signal.SIGINT else not errors
