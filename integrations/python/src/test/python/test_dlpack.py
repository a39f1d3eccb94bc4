"""DLPack on the cpu device, with NumPy."""

import ctypes
import gc
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from typing import Any

import gleba
import numpy
import pytest
from exchanging import Interface, Legacy, Producer, add_one, capsule_name, managed, saxpy, shifted

DTYPES = {"bool": "?", "i8": "i1", "u8": "u1", "i16": "i2", "u16": "u2", "i32": "i4", "u32": "u4"}
DTYPES |= {"i64": "i8", "u64": "u8", "f16": "f2", "f32": "f4", "f64": "f8"}
VIEWS: list[Any] = [
    ...,
    numpy.s_[::-1, ::-2],
    numpy.s_[1:, 1::2],
    numpy.s_[:, 2],
    numpy.s_[:0],
    numpy.s_[1, 2, ...],
    numpy.s_[:, None, ::-1],
]


@pytest.fixture(autouse=True)
def context() -> Iterator[Any]:
    own = gleba.device("cpu").new_context()
    with own:
        yield own
    own.close()


def floats(count: int = 8) -> Any:
    return numpy.arange(count, dtype="f4")


def used() -> int:
    return int(gleba.context().memory.used)


@pytest.mark.parametrize("name", DTYPES)
def test_every_dtype_goes_both_ways_in_place(name: str) -> None:
    array = numpy.array([1, 0, 1], DTYPES[name])
    buffer = gleba.from_dlpack(array)
    assert (buffer.dtype.name, buffer.address, buffer.to_list()) == (name, array.ctypes.data, array.tolist())
    own = gleba.buffer(array)
    shared = numpy.from_dlpack(own)
    assert (shared.dtype, shared.ctypes.data, shared.tolist()) == (array.dtype, own.address, array.tolist())


@pytest.mark.parametrize("view", VIEWS, ids=str)
def test_any_strides_go_both_ways(view: Any) -> None:
    whole = floats(12).reshape(3, 4)
    expected = whole.copy()
    buffer = gleba.from_dlpack(whole[view])
    assert (buffer.shape, buffer.to_list()) == (whole[view].shape, whole[view].tolist())
    buffer.fill(-1)
    expected[view] = -1
    assert whole.tolist() == expected.tolist()
    back = numpy.from_dlpack(buffer)
    back[...] = expected[view] = 7
    assert whole.tolist() == expected.tolist()


def test_a_broadcast_array_repeats_its_elements() -> None:
    assert gleba.from_dlpack(numpy.broadcast_to(floats(2), (3, 2))).sum().item() == 3


def test_complex_numbers_are_vectors_and_vectors_have_a_last_axis() -> None:
    assert gleba.from_dlpack(numpy.zeros(2, "c16")).dtype == gleba.f64x2
    pairs = gleba.from_dlpack(numpy.array([1 + 2j, 3 + 4j], "c8"))
    assert (pairs.dtype, numpy.from_dlpack(pairs[::-1]).tolist()) == (gleba.f32x2, [[3, 4], [1, 2]])
    assert numpy.from_dlpack(gleba.buffer([[1, 2, 3], [4, 5, 6]], dtype=gleba.i32x3)).tolist() == [[1, 2, 3], [4, 5, 6]]
    assert gleba.from_dlpack(gleba.ones(2, dtype=gleba.bf16)).dtype == gleba.bf16


def test_older_libraries_get_and_give_the_older_capsule() -> None:
    array = floats()
    assert gleba.from_dlpack(Legacy(array)).address == array.ctypes.data
    buffer = gleba.ones(3)
    assert capsule_name(buffer.__dlpack__()) == b"dltensor"
    assert numpy.from_dlpack(Legacy(buffer)).ctypes.data == buffer.address


def test_a_capsule_is_used_once() -> None:
    capsule = floats().__dlpack__()
    assert gleba.from_dlpack(capsule)[7] == 7
    with pytest.raises(ValueError, match="used already"):
        gleba.from_dlpack(capsule)


def test_a_copy_is_made_only_when_it_is_asked_for() -> None:
    buffer = gleba.ones(3)
    assert buffer.__dlpack_device__() == (1, 0)
    assert numpy.from_dlpack(buffer, copy=False, device="cpu").ctypes.data == buffer.address
    numpy.from_dlpack(buffer, copy=True)[:] = 5
    assert buffer.to_list() == [1, 1, 1]
    capsule = buffer.__dlpack__(max_version=(1, 2), copy=True)
    assert (managed(capsule).major, managed(capsule).flags) == (1, 2)
    for device, copy in (((2, 0), False), ((10, 0), None)):
        with pytest.raises(BufferError, match="cannot be shared"):
            buffer.__dlpack__(dl_device=device, copy=copy)


def test_what_cannot_be_exported_says_why() -> None:
    structs = gleba.zeros(2, dtype=gleba.eval("struct ExchangedPair { a: f32, b: i32 }\nExchangedPair"))
    with pytest.raises(BufferError, match="no type for ExchangedPair"):
        structs.__dlpack__()
    with pytest.raises(ValueError, match="the cpu has no streams"):
        gleba.ones(1).__dlpack__(stream=1)
    assert not hasattr(structs, "__cuda_array_interface__")
    structs.close()
    with pytest.raises(gleba.Error, match="closed"):
        numpy.from_dlpack(structs)


def test_an_opencl_buffer_can_only_be_copied() -> None:
    devices = [device for device in gleba.devices() if device.kind == "opencl"]
    if not devices:
        pytest.skip("there is no OpenCL device")
    with devices[0]:
        buffer = gleba.buffer([1, 2])
    with pytest.raises(BufferError, match="has no address"):
        numpy.from_dlpack(buffer)
    assert not hasattr(buffer, "__cuda_array_interface__")
    assert numpy.from_dlpack(buffer, device="cpu").tolist() == [1, 2]


@pytest.mark.parametrize(
    ("description", "message"),
    [
        ({"major": 2}, "DLPack 2.0"),
        ({"data": None}, "no memory"),
        ({"byte_offset": 2}, "not aligned"),
        ({"ndim": -1}, "no valid shape"),
        ({"shape": (1,) * 17}, "at most 16 axes"),
        ({"shape": (-1,)}, "negative size"),
        ({"shape": (1 << 40, 1 << 40)}, "no device can hold"),
        ({"strides": (1 << 58,)}, "outside any memory"),
        ({"strides": (-(1 << 50),)}, "outside any memory"),
        ({"strides": (1 << 62,)}, "ints of 64 bits"),
        ({"bits": 8}, "f8"),
        ({"code": 3}, "DLPack's type 3"),
        ({"device_type": 10}, "only cpu and CUDA"),
    ],
    ids=str,
)
def test_a_bad_tensor_is_refused_and_deleted(description: dict[str, Any], message: str) -> None:
    producer = Producer(**description)
    with pytest.raises(gleba.Error, match=message):
        gleba.from_dlpack(producer)
    gc.collect(0)
    assert producer.deleted == 1


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"data": None}, "malformed"),
        ({"shape": (1.5,)}, "malformed"),
        ({"typestr": ">f4"}, ">f4"),
        ({"typestr": "<M8[s]"}, "M8"),
        ({"strides": (4, 4)}, "a stride for each axis"),
        ({"strides": (6,)}, "no whole number"),
        ({"mask": ()}, "masked"),
        ({"stream": 0}, "the stream 0"),
    ],
    ids=str,
)
def test_a_bad_interface_is_refused(changes: dict[str, Any], message: str) -> None:
    with pytest.raises(gleba.Error, match=message):
        gleba.from_dlpack(Interface(**{"shape": (2,), "typestr": "<f4", "data": (256, False), **changes}))


def test_only_arrays_are_shared() -> None:
    with pytest.raises(TypeError, match="a list has neither"):
        gleba.from_dlpack([1, 2])


@pytest.mark.parametrize(
    "write",
    [
        lambda b: b.fill(1),
        lambda b: b.__setitem__(0, 1),
        lambda b: b.__setitem__(slice(None, None, 2), [1, 1, 1, 1]),
        lambda b: b.__setitem__(..., gleba.ones(8)),
        lambda b: b.__setitem__(b > 2, 0),
        lambda b: b.__iadd__(1),
        lambda b: b.view(gleba.u8).fill(1),
        lambda b: add_one(b, threads=8),
        lambda b: gleba.graph(lambda: b.fill(1)),
    ],
)
def test_nothing_writes_read_only_memory(write: Callable[[Any], object]) -> None:
    array = numpy.frombuffer(floats().tobytes(), "f4")
    with pytest.raises(ValueError, match="read-only"):
        write(gleba.from_dlpack(array))
    assert array.tolist() == floats().tolist()


def test_read_only_memory_is_read_and_stays_so() -> None:
    buffer, y = gleba.from_dlpack(numpy.frombuffer(floats(3).tobytes(), "f4")), gleba.zeros(3)
    saxpy(2, buffer, y, threads=3)
    assert y.to_list() == [0, 2, 4]
    assert not numpy.from_dlpack(buffer).flags.writeable
    with pytest.raises(BufferError, match="read-only"):
        buffer.__dlpack__()


def test_buffers_over_the_same_memory_overlap() -> None:
    array, own = floats(4000), gleba.buffer(floats(4000))
    for first, second in ((gleba.from_dlpack(array), gleba.from_dlpack(array[:])), (own, gleba.from_dlpack(own))):
        first[1:] = second[:-1] + 0
        assert first.to_list() == [0, *range(3999)]
        first[:] = second[::-1]
        assert first.to_list() == [*range(3998, -1, -1), 0]


def test_single_elements_are_never_stale() -> None:
    own, array = gleba.zeros(64), floats()
    for i in range(64):
        own[i] = own[63] + i
    for buffer, other in ((own, numpy.from_dlpack(own)), (gleba.from_dlpack(array), array)):
        assert other[7] == 7
        for i in range(20):
            other[5] = i
            assert buffer[5] == i
        for i in range(20):
            buffer[6] = i
            assert other[6] == i


def test_a_fault_is_raised_by_an_export_and_by_an_alias() -> None:
    own, array = gleba.zeros(4), floats()
    shifted(own, 2, threads=4)
    with pytest.raises(IndexError, match="index 4"):
        numpy.from_dlpack(own)
    first, second = gleba.from_dlpack(array), gleba.from_dlpack(array)
    shifted(first, 1, threads=8)
    with pytest.raises(IndexError, match="index 8"):
        second.to_list()
    with pytest.raises(IndexError, match="index 8"):
        shifted(array, 1, threads=8)


def test_closing_gives_borrowed_memory_back_at_once_and_once(context: Any) -> None:
    closed, used_up, left = Producer(), Producer(), Producer((2, 2), byte_offset=16)
    buffer = gleba.from_dlpack(closed)
    buffer.close()
    buffer.close()
    gleba.eval("fn(b) { use own = b }")(gleba.from_dlpack(used_up))
    kept = gleba.from_dlpack(left)
    assert (closed.deleted, used_up.deleted, left.deleted, kept.to_list()) == (1, 1, 0, [[4, 5], [6, 7]])
    context.close()
    assert (closed.deleted, used_up.deleted, left.deleted) == (1, 1, 1)


def test_a_dropped_buffer_gives_its_array_back_at_the_next_call() -> None:
    producer = Producer()
    view = gleba.from_dlpack(producer)[6:]
    assert (used(), producer.deleted) == (0, 0)
    del view
    assert (used(), producer.deleted) == (0, 1)


def test_a_collection_finds_a_buffer_that_was_dropped_from_a_list() -> None:
    array = floats()
    alive, view = weakref.ref(array), gleba.eval("fn(b) { return [b[6:]] }")(gleba.from_dlpack(array))[0]
    del array
    gc.collect()
    assert (alive() is not None, view.to_list()) == (True, [6, 7])
    del view
    gc.collect()
    assert alive() is None


def test_a_collection_in_the_jvm_starts_none_in_python() -> None:
    with gleba.from_dlpack(floats()):
        gc.collect()
        before = gc.get_stats()[-1]["collections"]
        for _ in range(3):
            gleba.context().trim()
        assert gc.get_stats()[-1]["collections"] == before


def test_dropped_buffers_count_towards_a_collection() -> None:
    # Each claims a third of the device, with a stride that nothing follows.
    stride = gleba.device().memory // 12
    producers = [Producer((2,), (stride + i,)) for i in range(4)]
    listed = gleba.eval("fn(b) { [b] }")
    gc.disable()
    try:
        for producer in producers:
            listed(gleba.from_dlpack(producer))
    finally:
        gc.enable()
    deleted = producers[0].deleted
    gleba.context().close()
    assert deleted == 1


def test_lent_memory_stays_out_of_the_pool_until_it_is_let_go() -> None:
    buffer = gleba.full(1000, 3.0)
    array = numpy.from_dlpack(buffer)
    buffer.close()
    with gleba.zeros(1000):
        gleba.context().trim()
        assert (array.sum(), used()) == (3000, 8000)
    del array
    assert used() == 0


def test_lent_memory_outlives_its_context(context: Any) -> None:
    producer = Producer()
    own, again = numpy.from_dlpack(gleba.full(1 << 20, 3.0)), numpy.from_dlpack(gleba.from_dlpack(producer))
    context.close()
    gc.collect()
    assert (own.sum(), again.sum(), producer.deleted) == (3 << 20, 28, 0)
    del again
    gc.collect()
    assert producer.deleted == 1


def test_a_chain_of_exchanges_goes_in_one_collection() -> None:
    array = numpy.from_dlpack(gleba.from_dlpack(numpy.from_dlpack(gleba.ones(1000))))
    gc.collect()
    assert (array.sum(), used()) == (1000, 4000)
    del array
    gc.collect()
    assert used() == 0


def test_an_unused_capsule_lets_go_even_with_an_exception_in_flight() -> None:
    with gleba.ones(1000) as buffer:
        held = buffer.__dlpack__()
        with pytest.raises(ZeroDivisionError):
            print(buffer.__dlpack__(), 1 // 0)
    assert used() == 4000
    del held
    assert used() == 0


def test_the_deleter_needs_no_interpreter_lock() -> None:
    with gleba.ones(1000) as buffer:
        capsule = buffer.__dlpack__(max_version=(1, 0))
    tensor = managed(capsule)
    ctypes.pythonapi.PyCapsule_SetName(ctypes.py_object(capsule), None)
    thread = threading.Thread(target=tensor.deleter, args=(ctypes.addressof(tensor),))
    thread.start()
    thread.join()
    assert used() == 0


def test_an_array_is_a_buffer_to_kernels_functions_and_operators_that_keep_none() -> None:
    x, y = floats(3), floats(3)
    saxpy(2, x, y[::-1], threads=3)
    gleba.eval("fn(a) { let part = a[1:]; part *= 2 }")(x)
    assert (x.tolist(), y.tolist()) == ([0, 2, 4], [4, 3, 2])
    assert (gleba.sum(x).item(), (gleba.ones(3) - x).to_list(), (x - gleba.ones(3))[2]) == (6, [1, -1, -3], 3)
    with pytest.raises(TypeError):
        saxpy("a", x, y, threads=3)
    alive = weakref.ref(x), weakref.ref(y)
    del x, y
    assert [reference() is None for reference in alive] == [True, True]


@pytest.mark.parametrize(
    "keep",
    [
        lambda a: gleba.eval("fn(a) { return a[:] }")(a),
        lambda a: gleba.eval("fn(a) { return [a] }")(a)[0],
        lambda a: gleba.eval("fn(a) { return fn() { return a } }")(a)(),
        lambda a: gleba.eval("var exchanged_last = nil\nfn(a) { exchanged_last = a }")(a) or gleba.exchanged_last,
        lambda a: gleba.bindings.__setattr__("exchanged", a) or gleba.exchanged,
    ],
)
def test_an_array_that_gleba_keeps_stays(keep: Callable[[Any], Any]) -> None:
    array = floats(3)
    alive, buffer = weakref.ref(array), keep(array)
    del array
    gc.collect()
    assert (alive() is not None, buffer.to_list()) == (True, [0, 1, 2])


def test_an_argument_is_checked_as_an_import_is() -> None:
    packed = numpy.zeros(4, [("tag", "u1"), ("value", "f4")])
    for array, message in (
        (numpy.broadcast_to(floats(1), 4), "read-only"),
        (floats(4).astype(">f4"), ">f4"),
        (packed, "tag"),
        (packed["value"], "no whole number"),
        (numpy.zeros(17, "u1")[1:].view("f4"), "not aligned"),
    ):
        with pytest.raises(gleba.Error, match=message):
            add_one(array, threads=4)


def test_an_array_in_a_list_is_shared_too() -> None:
    assert gleba.concat([floats(2), floats(1)]).to_list() == [0, 1, 0]


def test_a_script_copies_to_and_from_an_array_on_any_device() -> None:
    through = gleba.eval("""fn(source, target) {
      use other = device("cpu").new_context()
      with other { let b = zeros([2, 2]); b[:] = source; b.read_into(target) }
    }""")
    target = floats()
    through(floats(2) + 8, target[::2])
    assert target.tolist() == [8, 1, 9, 3, 8, 5, 9, 7]
    for wrong, message in ((floats(3), "3 elements"), (numpy.zeros(4), "holds f64")):
        with pytest.raises(gleba.Error, match=message):
            through(floats(2), wrong)


def test_a_graph_keeps_its_arrays() -> None:
    array = floats(3)
    alive = weakref.ref(array)
    graph = gleba.graph(lambda: add_one(alive(), threads=3))
    del array
    graph()
    graph()
    assert numpy.asarray(alive()).tolist() == [2, 3, 4]
    graph.close()
    assert alive() is None


def test_threads_share_at_once() -> None:
    arrays = [numpy.zeros(4, "f4") for _ in range(4)]

    def work(array: Any) -> None:
        for _ in range(100):
            add_one(array, threads=4)
            with gleba.from_dlpack(array) as buffer:
                shared: Any = numpy.from_dlpack(buffer)
                shared += 1

    threads = [threading.Thread(target=work, args=(array,)) for array in arrays]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [array.tolist() for array in arrays] == [[200] * 4] * 4


ENDING = """
import atexit, gc, os, sys, warnings
class Last:
    def __del__(self, write=os.write): write(1, b"last %d" % self.array.item(9))
last = Last()
atexit.register(lambda: print("exit", int(array.sum()), flush=True))
import gleba, numpy
buffer = gleba.ones(10)
array, last.array, capsule = numpy.from_dlpack(buffer), numpy.from_dlpack(buffer), buffer.__dlpack__()
borrowed = gleba.from_dlpack(numpy.ones(10))
buffer.close()
warnings.simplefilter("ignore")
if os.fork() == 0:
    array = array * 2
    del capsule, borrowed
    gc.collect()
    sys.exit()
print("child", os.wait()[1], flush=True)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork")
def test_shared_memory_lasts_through_a_fork_and_the_exit(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("GLEBA_DEVICE", "cpu")
    ended = subprocess.run([sys.executable, "-c", ENDING], capture_output=True, text=True, check=False, timeout=120)
    assert (ended.returncode, ended.stderr, ended.stdout) == (0, "", "exit 20\nlast 1child 0\nexit 10\nlast 1")
