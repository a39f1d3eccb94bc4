"""PyTorch's, CuPy's and NumPy's arrays, read directly: either protocol would take longer than a launch does."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

from gleba._errors import error
from gleba._foreign import COMMON_STREAM, Layout, dtype_name
from gleba._owners import describe, known
from gleba._wire import write_int64

Reader = Callable[[Any], bytes]
"""Writes an array's description and the address of its first element, which is valid while the array lives."""

_TORCH_DTYPES = {
    "torch.bool": "bool",
    "torch.bfloat16": "bf16",
    **{f"torch.int{bits}": f"i{bits}" for bits in (8, 16, 32, 64)},
    **{f"torch.uint{bits}": f"u{bits}" for bits in (8, 16, 32, 64)},
    **{f"torch.float{bits}": f"f{bits}" for bits in (16, 32, 64)},
    **{f"torch.complex{2 * bits}": f"f{bits}x2" for bits in (16, 32, 64)},
}


def reader_for(cls: type) -> Reader | None:
    """Only for the libraries' own classes: a subclass may mean anything by its attributes."""
    torch, cupy, numpy = map(sys.modules.get, ("torch", "cupy", "numpy"))
    if torch is not None and cls in (torch.Tensor, torch.nn.Parameter) and torch.version.hip is None:
        return _torch_reader(torch)
    if cupy is not None and cls is cupy.ndarray and not cupy.cuda.runtime.is_hip:
        return _cupy_reader(cupy)
    return _read_numpy if numpy is not None and cls is numpy.ndarray else None


def alias(array: Any) -> object:
    """A tensor that keeps the same memory, whatever the array is later set to. None if only a protocol may tell."""
    torch = sys.modules.get("torch")
    return array.detach() if torch is not None and type(array) is torch.Tensor and not array.requires_grad else None


def refuse_lazy(array: Any) -> None:
    """PyTorch exports a lazily negated tensor as if it were not."""
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(array, torch.Tensor) and (array.is_neg() or array.is_conj()):
        advice = ".resolve_neg()" if array.is_neg() else ".resolve_conj()"
        raise error("value", f"the tensor's memory does not hold its values; share {advice} of it")


def _torch_reader(torch: Any) -> Reader:
    current_stream = getattr(torch._C, "_cuda_getCurrentRawStream", lambda i: torch.cuda.current_stream(i).cuda_stream)
    is_grad_enabled = torch.is_grad_enabled
    has_several = torch.cuda.device_count() > 1

    def read(tensor: Any) -> bytes:
        if tensor.is_cuda:
            device = tensor.get_device() if has_several else 0
            stream = current_stream(device)
        elif tensor.is_cpu:
            device, stream = -1, 0
        else:
            raise error("type", f"only cpu and CUDA tensors can be shared, and this one is on {tensor.device}")
        if tensor.requires_grad and is_grad_enabled():
            raise error(
                "value", "the tensor requires grad, and Gleba gives none; pass .detach(), or use torch.no_grad()"
            )
        try:
            address = tensor.data_ptr()
            key = (tensor.dtype, tensor.shape, tensor.is_contiguous() or tensor.stride(), device, stream)
        except RuntimeError:
            raise error("type", "only a dense tensor with memory of its own can be shared") from None
        description = known.get(key)
        if description is None or tensor.is_neg():
            refuse_lazy(tensor)
            description = describe(_torch_layout(tensor, device, stream))
            # Only a complex tensor can be a lazy conjugate, so the others are spared that question.
            if not tensor.is_complex():
                known[key] = description
        return description + write_int64(address)

    return read


def _torch_layout(tensor: Any, device: int, stream: int) -> Layout:
    dtype = _TORCH_DTYPES.get(str(tensor.dtype), str(tensor.dtype))
    strides = tuple(stride * tensor.element_size() for stride in tensor.stride())
    name = "cpu" if device < 0 else f"cuda:{device}"
    return Layout(name, True, stream or COMMON_STREAM, dtype, False, tuple(tensor.shape), strides)


def _cupy_reader(cupy: Any) -> Reader:
    current_stream = cupy.cuda.get_current_stream

    def read(array: Any) -> bytes:
        data = array.data
        device = data.device_id
        stream = current_stream(device).ptr
        # It is longer than PyTorch's key, so the two never compare dtypes.
        key = (None, array.dtype, array.shape, array.strides, device, stream)
        description = known.get(key)
        if description is None:
            description = describe(_layout(array, f"cuda:{device}", stream, False))
            known[key] = description
        return description + write_int64(data.ptr)

    return read


def _read_numpy(array: Any) -> bytes:
    address, read_only = array.__array_interface__["data"]
    key = (None, array.dtype, array.shape, array.strides, -1, read_only)
    description = known.get(key)
    if description is None:
        description = describe(_layout(array, "cpu", 0, read_only))
        known[key] = description
    return description + write_int64(address)


def _layout(array: Any, device: str, stream: int, read_only: bool) -> Layout:
    """Of an array with NumPy's attributes."""
    own = array.dtype
    dtype = dtype_name(own.kind, own.itemsize) if own.kind in "biufc" and own.isnative else str(own)
    dtype = "bf16" if own.name == "bfloat16" else dtype
    return Layout(device, True, stream or COMMON_STREAM, dtype, read_only, array.shape, array.strides)
