"""Python's objects in Gleba, and Gleba's collections in Python."""

import json
import pickle
import weakref
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import gleba
import pytest
from checks import fails


@dataclass
class Tally:
    count: int = 0
    closed: bool = False

    def add(self, amount: int) -> int:
        self.count += amount
        return self.count

    def close(self) -> None:
        self.closed = True


def test_an_object_has_its_fields_and_methods() -> None:
    tally = Tally()
    assert gleba.eval("fn(t) { use same = t; t.count = 2; return t.add(3) }")(tally) == 5
    assert tally == Tally(5, True)
    assert gleba.eval("fn(made) => made(7)")(Tally) == Tally(7)
    assert gleba.str(tally) == repr(tally)
    fails("name", NameError, lambda: gleba.eval("fn(t) => t.missing")(tally), "(Tally)")
    with pytest.raises(TypeError, match="annotations"):
        gleba.Buffer()


def test_lists_and_dicts_go_in_by_reference() -> None:
    items, entries = [1, 2], {"a": 1, 2: "b"}
    gleba.eval("fn(xs, m) { xs[0] = 5; xs.push(xs[0] + 1); m.c = m[2]; m.a += 1 }")(items, entries)
    assert (items, entries) == ([5, 2, 6], {"a": 2, 2: "b", "c": "b"})
    assert gleba.eval("fn(xs, change) { let before = xs[1]; change(); return [before, xs[1]] }")(
        items, lambda: items.__setitem__(1, 9)
    ) == [2, 9]
    fails("type", TypeError, lambda: gleba.eval("fn(xs) { xs[0] = 1 }")((1, 2)))
    assert gleba.eval("fn(a, b) => [a == b, a]")(items, items) == [True, items]


def test_long_sequences_and_generators() -> None:
    def squares() -> Iterator[int]:
        yield from (n * n for n in range(4))

    total = gleba.eval("fn(xs) { var s = 0; for x in xs { s += x }; return s }")
    assert [total(xs) for xs in (list(range(10_000)), squares(), {1, 2}, range(1, 9, 3))] == [49_995_000, 14, 3, 12]
    assert gleba.buffer([[float(n)] * 50 for n in range(50)]).sum().item() == 61_250


def test_collections_come_out_as_pythons_own() -> None:
    found = gleba.eval('{sizes: [1, 2.5], "a b": {c: nil}}')
    assert json.dumps(found) == '{"sizes": [1, 2.5], "a b": {"c": null}}' and found.sizes == [1, 2.5]
    assert gleba.eval("range(10 ** 15, 0, -7)") == range(10**15, 0, -7)
    ring = gleba.eval("let ring = [1]; ring.push(ring); ring")
    assert ring[1] is ring
    wide = gleba.eval("var wide = [0]\nfor i in 0..100 { wide = [wide, wide] }\nwide")
    assert wide[0] is wide[1]
    fails("value", ValueError, lambda: gleba.eval("var deep = []\nfor i in 0..5000 { deep = [deep] }\ndeep"), "200")


def test_numbers_and_text_are_exact() -> None:
    identity = gleba.eval("fn(x) => x")
    for value in (2**63, -(2**63), 2**80, 2.0**80, -0.0, float("inf"), "", "\0\ud800", 7**999):
        assert repr(identity(value)) == repr(value)


def test_a_repeated_launch_is_checked_like_the_first() -> None:
    put, b = gleba.eval("kernel put(v: i64, b: i64[]) { b[0] = v }\nput"), gleba.zeros(1, dtype=gleba.i64)
    for value in (1, 2**61 - 1, 2**61, -(2**61), -(2**61) - 1, -(2**63)):
        put(value, b, threads=1)
        assert b[0] == value
    fails("value", ValueError, lambda: put(2**63, b, threads=1))
    fails("type", TypeError, lambda: put(1, gleba.zeros(1), threads=1), "'b'")
    fails("type", TypeError, lambda: put(1, b, thread=1), "thread")


def test_a_path_is_a_string(tmp_path: Path) -> None:
    gleba.save(tmp_path / "é.npy", gleba.arange(2))
    assert gleba.load(tmp_path / "é.npy").to_list() == [0, 1]


def test_a_value_is_one_object() -> None:
    b = gleba.bindings.kept = gleba.zeros(1)
    assert gleba.eval("kept") is b and b.dtype is gleba.f32 and not callable(b)
    with pytest.raises(TypeError, match="pickled"):
        pickle.dumps(b)


def test_a_script_catches_an_exception_but_not_an_exit() -> None:
    def raising(exception: BaseException) -> None:
        raise exception

    guarded = gleba.eval("fn(f) { try { f() } catch e { return [e.kind, e.message] } }")
    assert guarded(lambda: raising(KeyError("k"))) == ["user", "KeyError: 'k'"]
    assert guarded(lambda: gleba.zeros(-1))[0] == "value"
    for exception in (SystemExit(3), KeyboardInterrupt()):
        with pytest.raises(type(exception)) as caught:
            guarded(lambda: raising(exception))  # noqa: B023
        assert caught.value is exception


def test_endless_recursion_is_an_error() -> None:
    def again() -> object:
        return apply(again)

    apply = gleba.eval("fn(f) => f()")
    with pytest.raises(RecursionError):
        again()
    fails("stack", RecursionError, lambda: gleba.eval("fn down(n) => down(n + 1) + 1\ndown(0)"))


def test_output_goes_to_sys_stdout(capsys: pytest.CaptureFixture[str]) -> None:
    print("first")
    gleba.eval('print("é😀")\nkernel say() { print("thread", global_id.x) }\nsay(threads: 1)')
    assert capsys.readouterr().out == "first\né😀\nthread 0\n"


def test_what_gleba_has_dropped_is_let_go() -> None:
    class Blob(bytearray):
        pass

    watchers = []
    for _ in range(8):
        blob = Blob(130 << 20)
        watchers.append(weakref.ref(blob))
        assert gleba.len(blob) == len(blob)
    assert sum(watcher() is not None for watcher in watchers) <= 3


def test_threads_share_values() -> None:
    b = gleba.zeros(4, dtype=gleba.i32)
    bump = gleba.eval(
        "kernel bump(b: i32[], at: i32) { b[at] += 1 }\nfn(b, at) { bump(b, at(), threads: 1); return b }"
    )

    def work(at: int) -> bool:
        return all(bump(b[:], lambda: at).dtype == gleba.i32 for _ in range(200))

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(4)))
    assert b.to_list() == [200] * 4
