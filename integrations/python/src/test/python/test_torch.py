"""PyTorch's tensors, on the cpu and on a GPU."""

import ctypes
import gc
import weakref
from collections.abc import Iterator
from typing import Any

import gleba
import pytest
from exchanging import ROUNDS, Interface, Legacy, add_one, saxpy, shifted, slow_fill

torch = pytest.importorskip("torch", reason="PyTorch is not installed")
needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="PyTorch has no GPU")
CYCLES = 100_000_000
DTYPES = {"bool": "bool", "int8": "i8", "uint8": "u8", "int16": "i16", "int32": "i32", "int64": "i64"}
DTYPES |= {"float16": "f16", "bfloat16": "bf16", "float32": "f32", "float64": "f64"}


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=needs_gpu)])
def device(request: pytest.FixtureRequest) -> Iterator[str]:
    with gleba.device(request.param):
        yield request.param


@pytest.fixture(params=["default", "side"])
def stream(request: pytest.FixtureRequest) -> Iterator[Any]:
    """PyTorch's current stream, with every kernel that the tests use loaded, as loading one waits for the device."""
    if not torch.cuda.is_available():
        pytest.skip("PyTorch has no GPU")
    chosen = torch.cuda.Stream() if request.param == "side" else torch.cuda.default_stream()
    with gleba.device("cuda"), torch.cuda.stream(chosen):
        x = torch.zeros(256, device="cuda")
        slow_fill(x, 1, 1, threads=256)
        saxpy(2, x, x.clone().fill_(1), threads=256)
        torch.cuda._sleep(1)
        (x + x).sum().item()
        gleba.sum(x).item()
        yield chosen
    torch.cuda.synchronize()


def filled_late(value: float) -> Any:
    tensor = torch.zeros(256, device="cuda")
    torch.cuda._sleep(CYCLES)
    return tensor.fill_(value)


@pytest.mark.parametrize("name", DTYPES)
def test_every_dtype_goes_both_ways_in_place(device: str, name: str) -> None:
    tensor = torch.tensor([[1, 0, 1], [0, 0, 1]], dtype=getattr(torch, name), device=device).T
    for buffer in (
        gleba.from_dlpack(tensor),
        gleba.from_dlpack(Legacy(tensor)),
        gleba.eval("fn(t) { return t }")(tensor),
    ):
        assert (buffer.dtype.name, buffer.address, buffer.to_list()) == (
            DTYPES[name],
            tensor.data_ptr(),
            tensor.tolist(),
        )
        back = torch.from_dlpack(buffer)
        assert (back.dtype, back.data_ptr(), back.stride()) == (tensor.dtype, tensor.data_ptr(), tensor.stride())


def test_tensors_are_arguments_operands_and_items(device: str) -> None:
    x, y = torch.arange(4.0, device=device), torch.zeros(8, device=device)
    saxpy(2, x, y[1::2], threads=4)
    assert y.tolist() == [0, 0, 0, 2, 0, 4, 0, 6]
    assert (gleba.sum(y).item(), (gleba.ones(4) + x).to_list()) == (12, [1, 2, 3, 4])
    assert gleba.eval("fn(all) { return all[0] * all[1] }")([x, x]).to_list() == [0, 1, 4, 9]
    assert gleba.eval("fn(t) { return t.dtype }")(x.to(torch.complex64)) == gleba.f32x2
    copied, assigned = gleba.buffer(x), gleba.zeros(4)
    assigned[...] = x
    x += 1
    assert copied.to_list() == assigned.to_list() == [0, 1, 2, 3]


def test_nothing_is_remembered_of_a_tensor(device: str) -> None:
    total = gleba.eval("fn(t) { return t.sum().item() }")
    tensor = torch.ones(4, device=device)
    assert total(tensor) == 4
    assert total(tensor.resize_(4000).fill_(2)) == 8000
    assert total(tensor.as_strided_((2,), (0,)).fill_(3)) == 6
    for dtype in (torch.int32, torch.float32):
        assert total(torch.full((4,), 5, dtype=dtype, device=device)) == 20
    alive = weakref.ref(tensor)
    del tensor
    assert alive() is None


def test_a_buffer_keeps_the_memory_that_its_tensor_had(device: str) -> None:
    tensor = torch.full((1 << 20,), 2.0, device=device)
    buffer = gleba.from_dlpack(tensor)
    tensor.set_()
    others = [torch.zeros(1 << 20, device=device) for _ in range(2)]
    assert (buffer.sum().item(), others[0].sum().item()) == (2 << 20, 0)


def test_a_tensor_whose_memory_is_not_its_values_is_refused(device: str) -> None:
    plain = torch.ones(4, device=device)
    pairs, freed = plain.to(torch.complex64), plain.clone()
    freed.untyped_storage().resize_(0)
    for tensor, message in (
        (pairs.conj(), "resolve_conj"),
        (pairs.conj().imag, "resolve_neg"),
        (plain.to_sparse(), "dense"),
        (plain.to("meta"), "meta"),
        (plain.to(torch.float8_e5m2), "float8_e5m2"),
        (freed, "no memory"),
        (plain.clone().requires_grad_(), "requires grad"),
    ):
        with pytest.raises((gleba.Error, BufferError, ValueError), match=message):
            add_one(tensor, threads=4)
    with pytest.raises(ValueError, match="resolve_neg"):
        gleba.from_dlpack(pairs.conj().imag)


def test_a_kernel_can_be_a_step_of_autograd(device: str) -> None:
    def doubled(_: object, x: Any) -> Any:
        y = torch.zeros_like(x)
        saxpy(2, x, y, threads=len(x))
        return y

    steps = {"forward": staticmethod(doubled), "backward": staticmethod(doubled)}
    double: Any = type("Double", (torch.autograd.Function,), steps)
    x = torch.nn.Parameter(torch.ones(3, device=device))
    double.apply(x).sum().backward()
    assert x.grad.tolist() == [2, 2, 2]


def test_a_launch_on_tensors_is_checked(device: str) -> None:
    def overrun() -> None:
        shifted(torch.zeros(4, device=device), 1, threads=4)
        gleba.context().sync()

    with pytest.raises(IndexError, match="index 4"):
        overrun()


def test_a_lent_buffer_stays_until_its_tensor_goes(device: str) -> None:
    gleba.context().trim()
    before = gleba.context().memory.used
    with gleba.full(1 << 20, 3.0) as buffer:
        tensor = torch.from_dlpack(buffer)
    with gleba.zeros(1 << 20):
        gleba.context().trim()
        assert tensor.sum().item() == 3 << 20
    assert gleba.context().memory.used == before + (4 << 20)
    del tensor
    assert gleba.context().memory.used == before


@needs_gpu
def test_a_borrowed_tensor_goes_on_close_or_on_a_collection() -> None:
    gc.collect()
    before = torch.cuda.memory_allocated()
    closed, dropped = (gleba.from_dlpack(torch.full((1 << 20,), 2.0, device="cuda")) for _ in range(2))
    torch.cuda.empty_cache()
    assert (closed[-1], dropped[0], torch.cuda.memory_allocated()) == (2, 2, before + (8 << 20))
    closed.close()
    assert torch.cuda.memory_allocated() == before + (4 << 20)
    del dropped
    gc.collect()
    assert torch.cuda.memory_allocated() == before


def test_a_launch_follows_the_stream_and_does_not_wait(stream: Any) -> None:
    y = torch.zeros(256, device="cuda")
    saxpy(2, filled_late(3), y, threads=256)
    assert not stream.query()
    assert y.sum().item() == 6 * 256


@pytest.mark.parametrize("own_stream", [False, True])
def test_the_stream_follows_a_launch(stream: Any, own_stream: bool) -> None:
    y, options = torch.zeros(256, device="cuda"), {"stream": gleba.stream()} if own_stream else {}
    slow_fill(y, 5, ROUNDS, threads=256, **options)
    assert not stream.query()
    assert y.sum().item() == 5 * 256


def test_a_function_is_in_order_with_the_stream(stream: Any) -> None:
    assert gleba.sum(filled_late(3)).item() == 3 * 256


@pytest.mark.parametrize("own_stream", [False, True])
def test_an_import_follows_the_stream(stream: Any, own_stream: bool) -> None:
    with gleba.stream() if own_stream else gleba.device():
        assert gleba.from_dlpack(filled_late(3))[-1] == 3
        assert gleba.from_dlpack(filled_late(4)).sum().item() == 4 * 256
        interface = Interface(filled_late(5), stream=stream.cuda_stream or 1)
        assert gleba.from_dlpack(interface).sum().item() == 5 * 256


@pytest.mark.parametrize("own_stream", [False, True])
def test_the_stream_follows_an_export(stream: Any, own_stream: bool) -> None:
    with gleba.stream() if own_stream else gleba.device():
        buffer = gleba.zeros(256)
        slow_fill(buffer, 5, ROUNDS, threads=256)
        tensor = torch.from_dlpack(buffer)
    assert not stream.query()
    assert tensor.sum().item() == 5 * 256


def test_memory_that_a_stream_still_reads_is_not_reused(stream: Any) -> None:
    with gleba.full(256, 2.0) as buffer:
        tensor = torch.from_dlpack(buffer)
    torch.cuda._sleep(CYCLES)
    total = tensor.sum()
    del tensor
    with gleba.stream():
        gleba.zeros(256).close()
    assert total.item() == 512


@needs_gpu
def test_default_streams_stay_in_order_after_an_exchange() -> None:
    with gleba.device("cuda"):
        own = gleba.zeros(256)
        tensor = torch.as_tensor(own, device="cuda")
    assert tensor.data_ptr() == own.address
    for value in range(1, 4):
        slow_fill(own, value, ROUNDS, threads=256)
        assert tensor.sum().item() == 256 * value
        torch.cuda._sleep(CYCLES)
        tensor.fill_(-value)
        assert own[0] == -value


@needs_gpu
def test_closing_waits_before_the_tensor_goes() -> None:
    tensor, side = torch.zeros(256, device="cuda"), torch.cuda.Stream()
    with gleba.device("cuda"), gleba.from_dlpack(tensor) as buffer:
        slow_fill(buffer, 5, ROUNDS, threads=256, stream=(own := gleba.stream()))
    assert own.done
    with torch.cuda.stream(side):
        assert tensor.sum().item() == 5 * 256


@needs_gpu
def test_a_dropped_buffer_keeps_its_tensor_until_its_work_has_ended() -> None:
    gc.collect()
    before = torch.cuda.memory_allocated()
    with gleba.device("cuda"), gleba.stream() as own:
        slow_fill(gleba.from_dlpack(torch.zeros(256, device="cuda")), 5, ROUNDS, threads=256)
        assert (own.done, torch.cuda.memory_allocated()) == (False, before + 1024)
        gleba.context().sync()
    assert torch.cuda.memory_allocated() == before


@needs_gpu
def test_a_context_of_glebas_own_does_not_stay_current() -> None:
    driver, tensor = ctypes.CDLL("libcuda.so.1"), torch.ones(4, device="cuda")
    before, after = ctypes.c_void_p(), ctypes.c_void_p()
    driver.cuCtxGetCurrent(ctypes.byref(before))
    with gleba.device("cuda").new_context() as own:
        assert gleba.ones(4).sum().item() == 4
        driver.cuCtxGetCurrent(ctypes.byref(after))
    own.close()
    assert (after.value, (tensor + 1).sum().item()) == (before.value, 8)


@needs_gpu
def test_a_capturing_stream_is_refused() -> None:
    tensor = torch.zeros(4, device="cuda")
    add_one(tensor, threads=4)
    with torch.cuda.graph(torch.cuda.CUDAGraph()):
        tensor += 1
        with pytest.raises(ValueError, match="capturing"):
            add_one(tensor, threads=4)
