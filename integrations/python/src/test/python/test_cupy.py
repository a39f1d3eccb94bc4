"""CuPy's arrays, and the CUDA array interface."""

import gc
from collections.abc import Iterator
from typing import Any

import gleba
import numpy
import pytest
from exchanging import ROUNDS, Interface, add_one, saxpy, slow_fill

cupy = pytest.importorskip("cupy", reason="CuPy is not installed")
pytestmark = pytest.mark.skipif(not cupy.is_available(), reason="CuPy has no GPU")
LATE = """extern "C" __global__ void late(float *y, float value) {
  for (long long start = clock64(); clock64() - start < 100000000;) {}
  y[threadIdx.x] = value;
}"""


@pytest.fixture(autouse=True)
def device() -> Iterator[None]:
    with gleba.device("cuda"):
        yield


@pytest.fixture(params=["null", "ptds", "side"])
def stream(request: pytest.FixtureRequest) -> Iterator[Any]:
    chosen = (
        cupy.cuda.Stream(non_blocking=True) if request.param == "side" else getattr(cupy.cuda.Stream, request.param)
    )
    with chosen:
        yield chosen
    cupy.cuda.Device().synchronize()


def filled_late(value: float) -> Any:
    array = cupy.zeros(256, "f4")
    cupy.RawKernel(LATE, "late")((1,), (256,), (array, cupy.float32(value)))
    return array


@pytest.mark.parametrize("dtype", ["?", "i1", "u2", "i4", "u8", "f2", "f4", "f8"])
def test_strided_arrays_go_both_ways_by_both_protocols(dtype: str) -> None:
    array = cupy.asarray((numpy.arange(12) % 5).astype(dtype)).reshape(3, 4)[::-1, 1::2]
    for buffer in (gleba.from_dlpack(Interface(array)), gleba.eval("fn(a) { return a }")(array)):
        assert (buffer.address, buffer.to_list()) == (array.data.ptr, array.tolist())
        for back in (cupy.asarray(buffer), cupy.from_dlpack(buffer)):
            assert (back.dtype, back.data.ptr, back.strides) == (array.dtype, array.data.ptr, array.strides)
    assert gleba.from_dlpack(array[::-1]).to_list() == array.tolist()[::-1]


def test_the_interface_is_version_3() -> None:
    buffer = gleba.zeros([2, 3], dtype=gleba.f32x2)
    interface = buffer.__cuda_array_interface__
    assert (interface["version"], interface["shape"], interface["typestr"]) == (3, (2, 3, 2), "<f4")
    assert (interface["data"], interface["strides"], interface["stream"]) == ((buffer.address, False), None, 1)
    assert cupy.asarray(gleba.zeros([0, 3])).shape == (0, 3)
    assert gleba.from_dlpack(Interface(cupy.zeros((0, 3)))).shape == (0, 3)
    assert not hasattr(gleba.zeros(1, dtype=gleba.bf16), "__cuda_array_interface__")


def test_the_driver_checks_an_interface() -> None:
    array, host = cupy.zeros(4, "f4"), numpy.zeros(4, "f4")
    with pytest.raises(ValueError, match="no memory that cuda knows"):
        gleba.from_dlpack(Interface(array, data=(host.ctypes.data, False)))
    with pytest.raises(ValueError, match="outside any memory"):
        gleba.from_dlpack(Interface(array, shape=(1 << 50,)))
    with pytest.raises(ValueError, match="read-only"):
        add_one(Interface(array, data=(array.data.ptr, True)), threads=4)


@pytest.mark.parametrize(("memory", "kind"), [("pinned", 3), ("mapped", 3), ("managed", 13)])
def test_memory_that_both_sides_reach_goes_to_either(memory: str, kind: int) -> None:
    buffer = gleba.zeros(256, memory=memory)
    slow_fill(buffer, 5, ROUNDS, threads=256)
    on_host = numpy.from_dlpack(buffer)
    assert (buffer.__dlpack_device__()[0], on_host.sum()) == (kind, 5 * 256)
    for other in (gleba.from_dlpack(buffer), gleba.from_dlpack(Interface(cupy.asarray(buffer)))):
        add_one(other, threads=256)
    gleba.context().sync()
    assert on_host.sum() == numpy.from_dlpack(buffer, device="cpu", copy=False).sum() == 7 * 256


def test_cupys_managed_memory_is_known_as_that() -> None:
    array = cupy.ndarray(4, "f4", cupy.cuda.malloc_managed(16))
    array.fill(2)
    buffer = gleba.from_dlpack(array)
    assert (buffer.__dlpack_device__()[0], buffer.to_list()) == (13, [2, 2, 2, 2])


def test_device_memory_reaches_the_host_only_as_a_copy() -> None:
    buffer = gleba.ones(3)
    assert numpy.from_dlpack(buffer, device="cpu").tolist() == [1, 1, 1]
    with pytest.raises(BufferError):
        numpy.from_dlpack(buffer, device="cpu", copy=False)
    with gleba.device().new_context() as other, pytest.raises(BufferError, match="primary context"):
        gleba.ones(3).__dlpack__()
    other.close()


def test_a_launch_is_in_order_with_the_stream(stream: Any) -> None:
    y = cupy.zeros(256, "f4")
    for turn in (1, 2):
        saxpy(2, filled_late(3), y, threads=256)
        assert y.sum().item() == 6 * 256 * turn
    for value in (1, 2):
        slow_fill(y, value, ROUNDS, threads=256)
        assert y.sum().item() == value * 256


def test_an_import_follows_the_stream(stream: Any) -> None:
    for value in (1, 2):
        assert gleba.from_dlpack(filled_late(value))[-1] == value
        assert gleba.from_dlpack(Interface(filled_late(-value)))[-1] == -value


@pytest.mark.parametrize("take", ["asarray", "from_dlpack"])
def test_the_stream_follows_an_export(stream: Any, take: str) -> None:
    with gleba.stream():
        for value in (1, 2):
            buffer = gleba.zeros(256)
            slow_fill(buffer, value, ROUNDS, threads=256)
            assert getattr(cupy, take)(buffer).sum().item() == value * 256


def test_a_stream_may_be_destroyed_after_a_launch() -> None:
    array = cupy.zeros(4, "f4")
    for _ in range(50):
        with cupy.cuda.Stream(non_blocking=True):
            add_one(array, threads=4)
    gleba.context().sync()
    assert array.tolist() == [50] * 4


def test_arrays_over_one_buffer_overlap() -> None:
    own = gleba.arange(1 << 20)
    own[1:] = cupy.asarray(own)[:-1]
    assert numpy.array_equal(numpy.asarray(own)[1:], numpy.arange((1 << 20) - 1))


def test_the_interface_lends_for_as_long_as_the_buffer_lives() -> None:
    gc.collect()
    gleba.context().trim()
    before = gleba.context().memory.used
    array = cupy.asarray(buffer := gleba.full(1 << 20, 3.0))
    buffer.close()
    del buffer
    gleba.zeros(1 << 20).close()
    gleba.context().trim()
    assert array.sum().item() == 3 << 20
    del array
    assert gleba.context().memory.used == before
