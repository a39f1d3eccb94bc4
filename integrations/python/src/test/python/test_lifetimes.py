"""A buffer's memory goes back when Python drops it, and not while anything else has it."""

import random
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import gleba
import numpy
import pytest

COUNT = 1 << 12
SIZE = 4 * COUNT

TEMPORARY: dict[str, Callable[[Any], object]] = {
    "operators": lambda b: -(2 * b + b) / 3 > 0,
    "views": lambda b: (b + 1)[::2].reshape((2, -1)).T,
    "methods": lambda b: (b * b).sum().item(),
    "built-ins": lambda b: gleba.max(gleba.sqrt(gleba.ones(COUNT) + b)),
    "the library": lambda b: (b + 1).cumsum(),
    "a function": lambda b: gleba.eval("fn(x) => x * 2")(b + 1),
    "a function that gives its argument": lambda b: gleba.eval("fn(x) => x")(b + 1),
    "a launch": lambda b: gleba.eval("kernel touch(x: f32[]) { x[0] = 1 }\ntouch")(b + 1, threads=1),
    "copies": lambda b: numpy.asarray(gleba.buffer(numpy.asarray(b + 1))),
    "in place": lambda b: (b + 1).__iadd__(b * 2),
    "an assignment": lambda b: b.__setitem__(slice(None), b * 1),
    "text": lambda b: str(b + 1),
}


def through_a_callback(b: Any) -> Callable[[], Any]:
    seen: list[Any] = []
    gleba.eval("fn(x, f) { f(x + 0) }")(b, seen.append)
    return seen.pop


# Each takes a buffer, and gives a function that finds it again.
KEEPERS: dict[str, Callable[[Any], Callable[[], Any]]] = {
    "a view": lambda b: b[:].copy,
    "a method": lambda b: b.copy,
    "a binding": lambda b: setattr(gleba.bindings, "kept", b) or (lambda: gleba.kept),  # type: ignore[func-returns-value]
    "a bound method": lambda b: setattr(gleba.bindings, "kept", b.copy) or gleba.eval("fn() => kept()"),  # type: ignore[func-returns-value]
    "a variable": lambda b: gleba.eval("var held = nil\nfn(x) { held = x; return fn() => held }")(b),
    "a closure": lambda b: gleba.eval("fn(x) => fn() => x")(b),
    "a closure over a method": lambda b: gleba.eval("fn(f) => fn() => f()")(b.copy),
    "a function's method": lambda b: gleba.eval("fn(x) => x.copy")(b),
    "a list": lambda b: gleba.eval("fn(x) { let xs = [x]; return fn() => xs[0] }")(b),
    "an item of Python's list": lambda b: gleba.eval("fn(xs) { let x = xs[0]; return fn() => x }")([b]),
    "a callback's result": lambda b: gleba.eval("fn(f) { let x = f(); return fn() => x }")(lambda: b[:] + 0),
    "a callback's argument": through_a_callback,
    "an iterator": lambda b: iter(b.reshape((1, -1))).__next__,
    "a graph": lambda b: gleba.eval("fn(x) => graph(fn() => x + 0)")(b),
    "another thread": lambda b: ThreadPoolExecutor(1).submit(gleba.eval("fn(x) => fn() => x"), b).result(),
}


@pytest.fixture
def context() -> Iterator[Any]:
    with gleba.device().new_context() as made:
        yield made
    made.close()


@pytest.mark.parametrize("work", TEMPORARY)
def test_a_temporary_goes_back_at_once(context: Any, work: str) -> None:
    b = gleba.ones(COUNT)
    TEMPORARY[work](b)
    before = context.memory.used
    for _ in range(3):
        TEMPORARY[work](b)
    assert context.memory.used == before < 2 * SIZE
    assert b.sum().item() == COUNT
    del b
    assert context.memory.used == before - SIZE


@pytest.mark.parametrize("keeper", KEEPERS)
def test_what_is_kept_stays(context: Any, keeper: str) -> None:
    find = KEEPERS[keeper](gleba.full(COUNT, 7.0))
    others = [gleba.zeros(COUNT) for _ in range(3)]
    assert find().sum().item() == 7 * COUNT and len(others) == 3


def test_random_programs_agree_with_numpy(context: Any) -> None:
    same = gleba.eval("fn(x) => x")
    steps: list[Callable[[Any, Any], Any]] = [
        lambda a, b: a + b,
        lambda a, _: 3 - a,
        lambda a, _: a[::-1],
        lambda a, b: a.__ixor__(b),
        lambda a, _: a.copy(),
        lambda a, _: a.reshape((4, 2)).T.reshape((8,)).copy(),
        lambda a, _: a if isinstance(a, numpy.ndarray) else same(a),
    ]
    choose = random.Random(1).choice
    wanted = [numpy.arange(8, dtype="i4") * n for n in range(4)]
    got = [gleba.buffer(array) for array in wanted]
    for _ in range(600):
        step, (to, a, b) = choose(steps), (choose(range(4)) for _ in range(3))
        wanted[to], got[to] = step(wanted[a], wanted[b]), step(got[a], got[b])
    assert [b.to_list() for b in got] == [array.tolist() for array in wanted]
    got.clear()
    assert context.memory.used == 0
