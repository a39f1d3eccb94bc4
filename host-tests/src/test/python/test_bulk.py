from array import array

import gleba
from checks import fails, same
from gleba import arange, buffer, zeros

DTYPES = {"b": "i8", "B": "u8", "h": "i16", "H": "u16", "i": "i32", "I": "u32", "q": "i64", "f": "f32", "d": "f64"}
LARGE = 100_003


def test_arrays_keep_their_type() -> None:
    for code, dtype in DTYPES.items():
        source = array(code, [1, 2, 127])
        b = buffer(source)
        same((b.dtype.name, b.to_list()), (dtype, [1, 2, 127]))
        same(b.read_into(array(code, [0, 0, 0])), source)
        same(bytes(b), source.tobytes())


def test_bytes_are_raw() -> None:
    same(buffer(b"\x01\xff"), [1, 255])
    same(buffer(bytearray(b"\x01\0\0\1"), dtype=gleba.u16), [1, 256])
    same([zeros(n, dtype=gleba.u8).fill(7).tobytes() for n in range(3)], [b"", b"\7", b"\7\7"])
    same((bytes(1), bytes(2)), (b"\0", b"\0\0"))
    same(arange(4, dtype=gleba.u8).reshape((2, 2)).T.tobytes(), b"\0\2\1\3")


def test_large_copies_reach_only_their_part() -> None:
    source = array("i", range(LARGE))
    b = zeros(LARGE, dtype=gleba.i32)
    b[:] = source
    same(b.tobytes(), source.tobytes())
    same(b.read_into(array("i", [0]) * LARGE), source)
    same(b.read_into(bytearray(4 * LARGE)), source.tobytes())
    for start in (0, 2):
        target = array("i", [-1]) * (LARGE + 3)
        b.read_into(memoryview(target)[start : start + LARGE])
        same(target, array("i", [-1]) * start + source + array("i", [-1]) * (3 - start))
        same(buffer(memoryview(source)[start:-1]).tobytes(), source[start:-1].tobytes())
    source.append(5)
    same(buffer(source)[-2:], [LARGE - 1, 5])


def test_memoryviews() -> None:
    source = array("i", range(6))
    same(buffer(memoryview(source)[1:3]), [1, 2])
    same(buffer(memoryview(source)[::-2]), [5, 3, 1])
    same(buffer(memoryview(source).toreadonly()), list(source))
    same(buffer(memoryview(source.tobytes()).cast("i", (2, 3))), [[0, 1, 2], [3, 4, 5]])
    fails("value", ValueError, lambda: buffer([7, 8, 9]).read_into(memoryview(source)[::2]), "contiguous")


def test_bad_arrays_are_refused() -> None:
    for size in (4, LARGE):
        b, frozen = gleba.ones(size, dtype=gleba.u8), bytes(size)
        released = memoryview(bytearray(size))
        released.release()
        for target in (frozen, memoryview(bytearray(size)).toreadonly(), released, bytearray(size + 1), None):
            try:
                b.read_into(target)
            except gleba.Error as error:
                assert error.kind in ("type", "value", "closed"), error.kind
            else:
                raise AssertionError(f"{type(target)} was taken")
        assert not any(frozen[:9])
    fails("type", TypeError, lambda: zeros(2).read_into(array("i", [0, 0])))
    fails("value", ValueError, lambda: buffer([[1, 2], [3]]))


def test_an_array_is_a_list_of_its_numbers() -> None:
    numbers = array("f", [1, 2, 3])
    same(list(gleba.eval("fn(a) => [len(a), a[-1], sum(a)]")(numbers)), [3, 3.0, 6.0])
    gleba.eval("fn(a) { a[0] = 0.5 }")(numbers)
    same(numbers.tolist(), [0.5, 2, 3])
