import operator

import gleba
from checks import fails, same
from gleba import arange, buffer, zeros

ARITHMETIC = ("add", "sub", "mul", "floordiv", "mod", "pow", "lshift", "rshift", "and", "or", "xor")


def test_operators_match_pythons() -> None:
    numbers = [1, 2, 5]
    for name in ARITHMETIC:
        apply, update = getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__")
        b = buffer(numbers)
        same(apply(b, 3), [apply(x, 3) for x in numbers])
        same(apply(7, b), [apply(7, x) for x in numbers])
        view = b[:]
        assert update(b, 3) is b
        same(view, [apply(x, 3) for x in numbers])
    b = buffer(numbers)
    for compare in (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge):
        same(compare(b, 2), [compare(x, 2) for x in numbers])
    same(2 < b, [False, False, True])
    same([x.to_list() for x in (-b, +b, ~b, abs(-b))], [[-1, -2, -5], numbers, [-2, -3, -6], numbers])
    same(b / 2, [0.5, 1, 2.5])
    same(10 / b, [10, 5, 2])
    same(gleba.ones((1, 2)) @ gleba.ones((2, 2)), [[2, 2]])
    fails("type", TypeError, lambda: b + "text")
    fails("value", ValueError, lambda: b + arange(2))


def test_another_object_can_decide_equality() -> None:
    class Anything:
        def __eq__(self, other: object) -> bool:
            return True

    assert zeros(1) == Anything() and not zeros(1) != Anything()  # noqa: SIM202
    assert zeros(1) != "text" and gleba.f32 != "f32"


def test_subscripts() -> None:
    m = arange(12).reshape([3, 4])
    same((m[1, 2], m[-1][-1]), (6, 11))
    same(m[1:, ::-2], [[7, 5], [11, 9]])
    same(m[..., 0], [0, 4, 8])
    same(m[None, ..., None].shape, (1, 3, 4, 1))
    same(m[m > 9], [10, 11])
    m[0] = 0
    m[1, :2] = [7, 8]
    m[2, 1:] += 1
    m[2, 0] = -1
    same(m, [[0, 0, 0, 0], [7, 8, 6, 7], [-1, 10, 11, 12]])
    fails("index", IndexError, lambda: m[3])
    fails("index", IndexError, lambda: m[..., ...])
    fails("value", ValueError, lambda: m[::0])
    fails("type", TypeError, lambda: m[1.5])
    fails("type", TypeError, lambda: operator.delitem(m, 0))


def test_a_buffer_is_a_sequence() -> None:
    m = arange(6).reshape((2, 3))
    same((len(m), m.shape, m.shape), (2, [2, 3], (2, 3)))
    same([list(row) for row in m], [[0, 1, 2], [3, 4, 5]])
    same(list(reversed(m[0])), [2, 1, 0])
    for dtype in (gleba.bool, gleba.u64, gleba.f16):
        listed = m.T.astype(dtype).tolist()
        assert type(listed[0]) is list and listed == gleba.eval("fn(b) => b.to_list()")(m.T.astype(dtype))
    same((zeros((2, 0)).to_list(), m.sum().to_list()), ([[], []], 15))
    assert 4 in m[1] and 4 not in m[0]
    same(buffer([3, 1, 2]).sort(), [1, 2, 3])
    assert isinstance(m.copy(), gleba.Buffer)
    fails("type", TypeError, lambda: len(m.sum()))


def test_iteration_sees_writes() -> None:
    b, seen = zeros(3), []
    for i in range(3):
        seen.append(b[i])
        b += 1
    same(seen, [0, 1, 2])


def test_numbers_and_text() -> None:
    total = buffer([1.5, 1.25]).sum()
    same((float(total), int(total), bool(total), round(total, 1)), (2.75, 2, True, 2.8))
    same((str(total), f"{total:.1f}", f"{total}"), ("2.75", "2.8", "2.75"))
    same("abc"[buffer([0, 9, 3]).argmax()], "b")
    assert total > 2 and not total > 3
    fails("type", TypeError, lambda: bool(arange(2) > 0), "any")
    fails("type", TypeError, lambda: operator.index(total))
    same(str(arange(3)), gleba.str(arange(3)))
    assert repr(arange(3)).startswith("<buffer i32")
    assert type(gleba.full(1, 2**64 - 1, dtype=gleba.u64)[0]) is int


def test_nothing_keeps_a_temporary() -> None:
    with gleba.device().new_context() as context:
        b = zeros(1 << 16)
        for _ in range(100):
            b = (2 * b + 2) / 2
        same(b[-1], 100)
        context.trim()
        assert context.memory.used <= 4 * len(bytes(b)), context.memory.used
    context.close()


def test_a_graph_replays_a_functions_work() -> None:
    b = zeros(2)

    def step() -> object:
        b[:] = 2 * b + 1
        return b.sum()

    with gleba.graph(step) as replay:
        replay()
        same(float(replay(stream=gleba.stream())), 6.0)
    fails("closed", Exception, replay, "graph")
