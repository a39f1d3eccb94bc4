"""NumPy's layouts and Gleba's. Whatever is not dense and plain is made so by NumPy, in one pass."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from gleba._bridge import operations
from gleba._calls import run
from gleba._errors import error

_NUMBERS = re.compile(r"(bool|bf16|[iuf]\d+)(?:x(\d+))?")


def _dtype_of(dtype: Any) -> Any:
    """NumPy's dtype with the same layout. A vector is an axis, with its padding, and `bf16` is its bits."""
    import numpy

    fields = run(operations.fields, dtype)
    if fields:
        names, types, offsets = zip(*fields, strict=True)
        formats = [_field(part) for part in types]
        return numpy.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": dtype.size})
    scalar, lanes = _lanes(dtype)
    code = {"bool": "?", "bf16": "u2"}.get(scalar) or f"{scalar[0]}{int(scalar[1:]) // 8}"
    return numpy.dtype((code, (lanes + (lanes == 3),))) if lanes else numpy.dtype(code)


def _field(dtype: Any) -> Any:
    """In a struct the offsets skip a vector's padding."""
    own = _dtype_of(dtype)
    return (own.base, (_lanes(dtype)[1],)) if own.shape else own


def _lanes(dtype: Any) -> tuple[str, int]:
    """The name of a scalar's or a vector's elements, and a vector's lanes."""
    match = _NUMBERS.fullmatch(dtype.name)
    return (match[1], int(match[2] or 0)) if match else ("", 0)


def _bytes_of(array: Any) -> memoryview:
    """A dense array as bytes, with a last axis for those of each element."""
    return memoryview(array.reshape(-1).view("u1").reshape((*array.shape, array.itemsize)))


def _parts(array: Any) -> Any:
    """A dense complex array as pairs of floats."""
    return array.reshape(-1).view(array.real.dtype).reshape((*array.shape, 2))


def for_upload(array: Any, dtype: Any) -> object:
    """The array's elements, in a form that Gleba copies in bulk. `dtype` is the buffer's, if that is known."""
    import numpy

    if array.dtype.names is not None:
        return _bytes_of(_as_structs(array, dtype))
    if array.dtype.kind not in "biufc" or array.real.itemsize > 8:
        raise error("type", f"no dtype matches NumPy's {array.dtype}; convert the array first, with .astype")
    dense = numpy.asarray(array, dtype=array.dtype.newbyteorder("="), order="C")
    if dense.dtype.kind != "c":
        return dense
    if dtype is not None and _lanes(dtype)[1] != 2:
        raise error("type", f"complex numbers are f32x2 or f64x2, not {dtype}")
    return _parts(dense)


def _as_structs(array: Any, dtype: Any) -> Any:
    import numpy

    layout = None if dtype is None else _dtype_of(dtype)
    if layout is None or layout.names != array.dtype.names:
        fields = ", ".join(array.dtype.names)
        raise error("type", f"a structured array needs the dtype of a struct with the fields {fields}")
    if array.dtype == layout:
        return numpy.asarray(array, order="C")
    structs = numpy.zeros(array.shape, layout)
    try:
        numpy.copyto(structs, array, casting="same_kind")
    except (TypeError, ValueError):
        raise error("type", f"the fields of {array.dtype} do not convert to those of {dtype}") from None
    return structs


def download(source: Any, target: Any, read_into: Callable[[object], object]) -> None:
    """`source.read_into(target)`, where `read_into` takes only dense arrays of plain numbers."""
    import numpy

    if not target.flags.writeable:
        raise error("value", "the argument 'target' of read_into is read-only")
    is_direct = target.flags.c_contiguous and target.dtype.isnative
    dense = numpy.asarray(target) if is_direct else numpy.empty(target.shape, target.dtype.newbyteorder("="))
    if dense.dtype.names is not None and dense.dtype != _dtype_of(source.dtype):
        raise error("type", f"the array holds {target.dtype}, which is not the layout of {source.dtype}")
    read_into(for_upload(dense, source.dtype))
    if not is_direct:
        target[...] = dense


def to_array(source: Any) -> Any:
    """A new array with a buffer's elements. A vector's lanes are its last axis, and `bf16` becomes `float32`."""
    import numpy

    scalar, lanes = _lanes(source.dtype)
    array = numpy.empty(tuple(source.shape), _dtype_of(source.dtype))
    source.read_into(memoryview(array.reshape(-1).view("u1")))
    if scalar == "bf16":
        array = numpy.asarray(array.astype("u4") << 16).view("f4")
    return array[..., :3].copy() if lanes == 3 else array
