"""NumPy's arrays, copied in and out."""

import weakref
from collections.abc import Callable
from typing import Any

import gleba
import numpy
import pytest
from checks import fails
from numpy.testing import assert_array_equal

NAMES = {"?": "bool", "f2": "f16", "f4": "f32", "f8": "f64"} | {
    f"{kind}{size}": f"{kind}{8 * size}" for kind in "iu" for size in (1, 2, 4, 8)
}
CUBE = numpy.arange(60, dtype="f4").reshape(3, 4, 5)
LAYOUTS: dict[str, Callable[[Any], Any]] = {
    "transposed": lambda a: a.T,
    "stepped": lambda a: a[::2, 1:, ::3],
    "reversed": lambda a: a[::-1, :, ::-1],
    "fortran": numpy.asfortranarray,
    "swapped": lambda a: a.astype(">f4"),
    "no axes": lambda a: a[1, 2, 3, ...],
    "empty": lambda a: a[:, :0],
    "misaligned": lambda a: numpy.frombuffer(bytearray(b"\0" + a.tobytes()), "f4", offset=1),
}


def identical(got: Any, want: Any) -> None:
    assert_array_equal(got, want, strict=True)


@pytest.mark.parametrize("code", NAMES)
def test_every_dtype_goes_there_and_back(code: str) -> None:
    array = numpy.arange(6).reshape(2, 3).astype(code)
    b = gleba.buffer(array)
    assert (b.dtype.name, b.to_list()) == (NAMES[code], array.tolist())
    identical(numpy.asarray(b), array)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_goes_in_and_out(layout: str) -> None:
    array = LAYOUTS[layout](CUBE.copy())
    want = array.astype("f4")
    b = gleba.buffer(array)
    identical(numpy.asarray(b), want)
    other = gleba.zeros(array.shape)
    other[...] = array
    array[...] = -1
    assert other.read_into(array) is array
    assert_array_equal(array, want)


def test_reading_into_a_view_leaves_the_rest() -> None:
    array = numpy.zeros(5, "i4")
    gleba.arange(6)[::-2].read_into(array[::2])
    assert array.tolist() == [5, 0, 3, 0, 1]


def test_a_buffer_is_a_copy_both_ways() -> None:
    array = numpy.ones(3, "f4")
    b = gleba.buffer(array)
    array[0] = 5
    numpy.asarray(b)[1] = 7
    assert b.to_list() == [1, 1, 1]
    fails("value", ValueError, lambda: numpy.asarray(b, copy=False), "from_dlpack")
    identical(numpy.array(b, dtype="i2"), numpy.ones(3, "i2"))


def test_numbers_are_converted_and_never_reinterpreted() -> None:
    assert gleba.buffer(numpy.array([1, 2, 3, 255], "u1"), dtype=gleba.f32).to_list() == [1, 2, 3, 255]
    assert gleba.buffer(data=numpy.broadcast_to(2.5, 2), dtype=gleba.f16).to_list() == [2.5, 2.5]
    b = gleba.zeros((2, 2), dtype=gleba.u8)
    b[:] = numpy.array([1, 2])
    fails("value", ValueError, lambda: b.__setitem__(0, numpy.array([9, 300])), "300")
    assert b.to_list() == [[1, 2], [1, 2]]


def test_numpys_scalars_are_numbers() -> None:
    b = gleba.zeros(numpy.int64(2))
    b[numpy.int8(0)] = numpy.float32(1.5)
    assert isinstance(doubled := numpy.float64(2) * b, gleba.Buffer) and doubled.to_list() == [3, 0]
    assert [gleba.type(x) for x in (numpy.True_, numpy.uint64(2**63), numpy.str_("a"))] == ["bool", "int", "string"]
    assert gleba.buffer([numpy.arange(2), [numpy.int16(4), 5]]).to_list() == [[0, 1], [4, 5]]


def test_numpys_dtypes_name_glebas() -> None:
    assert gleba.zeros(1, dtype=numpy.uint16).astype(numpy.dtype("f8")).dtype is gleba.f64
    assert gleba.buffer(numpy.ones(1, "c8"), numpy.complex128).dtype is gleba.f64x2
    assert gleba.ones(1, dtype=numpy.bool_).dtype is gleba.bool


def test_numpys_functions_take_a_buffer() -> None:
    b = gleba.buffer([1.0, 4.0])
    assert (numpy.sum(b), numpy.mean(b), numpy.sqrt(b).tolist()) == (5, 2.5, [1, 2])
    assert numpy.concatenate([b, b]).tolist() == [1, 4, 1, 4]
    with pytest.raises(ValueError, match="read-only"):
        numpy.copyto(b, 0)


def test_vectors_complex_numbers_and_bf16() -> None:
    waves = numpy.array([1 + 2j, 3 - 4j], "c8")
    b = gleba.buffer(waves)
    assert (b.dtype, b.shape) == (gleba.f32x2, (2,))
    identical(b.read_into(numpy.zeros(2, "c8")), waves)
    identical(numpy.asarray(b), numpy.array([[1, 2], [3, -4]], "f4"))
    points = numpy.arange(6, dtype="f4").reshape(2, 3)
    identical(numpy.asarray(gleba.buffer(points, dtype=gleba.f32x3)), points)
    identical(numpy.asarray(gleba.buffer([1.5, -2], dtype=gleba.bf16)), numpy.array([1.5, -2], "f4"))
    fails("type", TypeError, lambda: gleba.buffer(waves, dtype=gleba.f32), "f32x2")


def test_structs_are_structured_arrays() -> None:
    hit = gleba.eval("struct Hit { id: u8, at: f32x3, t: f64 }\nHit")
    packed = numpy.array([(1, (2, 3, 4), 5), (6, (7, 8, 9), 10)], [("id", "u1"), ("at", "f4", 3), ("t", "f8")])
    b = gleba.buffer(packed, dtype=hit)
    assert (b.shape, b[1].id, b[1].at.z, b[0].t) == ((2,), 6, 9, 5)
    back = numpy.asarray(b)
    assert back["at"].tolist() == packed["at"].tolist() and back.itemsize == hit.size
    assert b[::-1].read_into(back)["t"].tolist() == [10, 5]
    fails("type", TypeError, lambda: gleba.buffer(packed), "id, at, t")
    fails("type", TypeError, lambda: b.read_into(packed), "layout")


def test_bad_arrays_are_refused() -> None:
    for array in (numpy.array(["a"]), numpy.array([None]), numpy.zeros(1, "M8[s]")):
        fails("type", TypeError, lambda: gleba.buffer(array), "NumPy")  # noqa: B023
    b, frozen = gleba.ones(2), numpy.zeros(2, "f4")
    frozen.flags.writeable = False
    fails("value", ValueError, lambda: b.read_into(frozen), "read-only")
    fails("value", ValueError, lambda: b.read_into(numpy.zeros(3, "f4")), "3")
    fails("type", TypeError, lambda: b.read_into(numpy.zeros(2)), "f64")
    assert not frozen.any()
    fails("value", ValueError, lambda: gleba.buffer(numpy.ma.masked_equal([1, 2], 2)), "filled")


def test_a_copy_does_not_keep_its_array() -> None:
    b = gleba.zeros(4)
    for copy in (gleba.buffer, b.read_into, lambda a: b.__setitem__(..., a), lambda a: gleba.buffer([a])):
        array = numpy.ones(4, "f4")
        watcher = weakref.ref(array)
        copy(array)
        del array
        assert watcher() is None
