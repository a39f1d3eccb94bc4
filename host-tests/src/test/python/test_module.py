import copy
import pickle
from _thread import allocate_lock, start_new_thread

import gleba
from checks import fails, same
from gleba import f32, i32, zeros


def test_every_builtin_is_a_name() -> None:
    same(gleba.sorted([2, 1]), [1, 2])
    assert {"zeros", "f32x4", "fft", "pi", "eval"} <= set(dir(gleba))
    same(gleba.pi, 3.141592653589793)
    assert not hasattr(gleba, "zeroes")
    fails("name", AttributeError, lambda: gleba.zeroes, "zeros")
    assert "shape" in zeros.__doc__
    assert {"shape", "sum", "tobytes"} <= set(dir(zeros(1)))


def test_a_star_import_hides_none_of_pythons_names() -> None:
    names: dict[str, object] = {}
    exec("from gleba import *", names)  # noqa: S102
    assert "zeros" in names and "print" not in names and "sum" not in names


def test_top_level_names_are_reachable() -> None:
    same(gleba.eval("fn twice(x) => 2 * x\nvar level = 1\nlevel + 1"), 2)
    same(gleba.twice(4), 8)
    gleba.eval("level = 5")
    same(gleba.level, 5)
    gleba.bindings.given = gleba.arange(3)
    same(gleba.eval("given + 1"), [1, 2, 3])
    assert "twice" in dir(gleba)


def test_keyword_arguments() -> None:
    same(zeros(2, dtype=i32).dtype, i32)
    same(gleba.ones((2, 3)).sum(axis=1), [3, 3])
    same(gleba.eval("fn(a, b = 2, self = 3, from = 4) => [a, b, self, from]")(1, from_=0, self=9), [1, 2, 9, 0])
    same(gleba.eval("fn(m) => m.a")({"a": 7}), 7)
    fails("type", TypeError, lambda: zeros(2, dtyp=i32), "dtyp")
    fails("type", TypeError, lambda: zeros(2, **{"dtype,memory": i32}), "dtype,memory")


def test_launches() -> None:
    put = gleba.eval("kernel put(v: f32, b: f32[,]) { b[global_id.y, global_id.x] += v }\nput")
    b = zeros((2, 2))
    assert put(1, b, threads=1) is None
    put(2.0, b, threads=(2, 2))
    put(4, b, grid=1, block=[2, 1])
    put(8, b, block=1, threads=1)
    put(16, b, grid=1, block=1, stream=gleba.stream())
    same(b, [[31, 6], [2, 2]])
    fails("type", TypeError, lambda: put(1, b, threads=1, grid=1), "grid")
    fails("type", TypeError, lambda: put(1, b), "threads")
    fails("type", TypeError, lambda: put(1, None, threads=1), "'b'")
    fails("type", TypeError, lambda: put("one", b, threads=1), "'v'")
    put(1, b, threads=3)
    assert "b[global_id.y" in fails("index", IndexError, b.to_list).report


def test_values_go_in_and_come_out() -> None:
    identity, kind = gleba.eval("fn(x) => x"), gleba.type
    for value in (None, True, 3, 2.0, -(2**200), "é😀", [1, [2]], {"a": 1}):
        back = identity(value)
        assert back == value and type(back) is type(value), repr(back)
    same([kind(x) for x in (None, 2, 2.0, 2**70, "")], ["nil", "int", "float", "int", "string"])
    same(gleba.eval('[1, nil, {a: [2.5, "x"]}, 2 ** 80]'), [1, None, {"a": [2.5, "x"]}, 2**80])
    assert type(gleba.eval('var text = ""\nfor i in 0..999 { text += "ab" }\ntext')) is str
    same(list(gleba.eval("2..5")), [2, 3, 4])
    same(gleba.eval("fn(f) => f(20) + 1")(lambda x: 2 * x), 41)


def test_dtypes_vectors_and_structs() -> None:
    same({f32: 1, i32: 2}[zeros(1).dtype], 1)
    assert f32 != i32 and str(f32) == "f32"
    same(gleba.u8(7.9), 7)
    v = gleba.f32x2(1, 2) * 2 + 1
    same((v.x, v[1], list(v)), (3, 5, [3, 5]))
    same(gleba.eval("struct Pair { a: i32, b: f32 }\nPair")(b=0.5, a=1).b, 0.5)


def test_with_opens_a_concurrent_block() -> None:
    b = zeros(2)
    with gleba.concurrent(trace=True) as block:
        b.fill(1)
        b[:] = b + 1
    same(b, [2, 2])
    assert "->" in block.dot, block.dot


def test_with_makes_current_or_closes() -> None:
    outer = gleba.context()
    with gleba.device().new_context() as inner:
        assert gleba.context() == inner != outer and zeros(1).context in {inner}
        with outer:
            same(gleba.context(), outer)
        same(gleba.context(), inner)
    same(gleba.context(), outer)
    inner.sync()
    inner.close()
    with zeros(2) as b:
        same(b, [0, 0])
    fails("closed", ValueError, b.to_list)
    fails("type", TypeError, f32.__enter__)


def test_the_current_context_is_per_thread() -> None:
    done, seen, outer = allocate_lock(), [], gleba.context()

    def look() -> None:
        try:
            seen.append(gleba.context())
        finally:
            done.release()

    with gleba.device().new_context():
        done.acquire()
        start_new_thread(look, ())
        done.acquire()
    same(seen, [outer])


def test_errors_have_a_kind_and_a_fitting_class() -> None:
    fails("syntax", SyntaxError, lambda: gleba.eval("let"))
    fails("name", NameError, lambda: gleba.eval("nowhere"))
    fails("value", ValueError, lambda: zeros(-1))
    fails("memory", MemoryError, lambda: zeros(2**50))
    fails("io", OSError, lambda: gleba.load("missing.npy"), "missing.npy")
    fails("assert", AssertionError, lambda: gleba.assert_(False))
    fails("name", AttributeError, lambda: zeros(1).append)
    fails("type", TypeError, lambda: gleba.eval(None))  # type: ignore[arg-type]
    error = fails("user", Exception, lambda: gleba.eval('\n  throw "mine"'))
    same((str(error), error.message), ("mine", "mine"))
    assert error.report.startswith("<eval>:2:3: error: mine") and error.__notes__ == [error.report]


def test_errors_can_be_pickled_and_values_copied() -> None:
    for kind, builtin, action in (
        ("value", ValueError, lambda: gleba.eval("zeros(-1)")),
        ("name", AttributeError, lambda: gleba.zeroes),
    ):
        error = fails(kind, builtin, action)
        back = pickle.loads(pickle.dumps(error))
        same((type(back), str(back), back.report), (type(error), str(error), error.report))
    settings = {"dtype": f32, "device": gleba.device()}
    same(copy.deepcopy(settings), settings)


def test_a_path_names_a_file() -> None:
    class Place:
        def __fspath__(self) -> str:
            return "missing.npy"

    fails("io", OSError, lambda: gleba.load(Place()), "missing.npy")


def test_a_map_keeps_its_other_members() -> None:
    best = gleba.tune(lambda _: zeros(1).fill(1), {"n": [1]}, budget=0.001, remember=False)
    assert best == {"n": 1} and best.seconds > 0 and len(best.trials) == 1


def test_an_exception_in_a_callback_comes_back_as_itself() -> None:
    thrown = KeyError("mine")

    def throw() -> None:
        raise thrown

    try:
        gleba.eval("fn(f) { try { f() } finally { } }")(throw)
    except KeyError as caught:
        assert caught is thrown
    else:
        raise AssertionError("nothing was raised")
    same(gleba.assert_error("value", lambda: zeros(-1)).kind, "value")


def test_values_have_classes() -> None:
    assert isinstance(gleba.device(), gleba.Device) and not isinstance(gleba.context(), gleba.Device)
    assert isinstance(gleba.context().stream, gleba.Stream) and isinstance(f32, gleba.DType)
