"""How other libraries take a buffer, with no copy."""

from __future__ import annotations

from operator import index
from typing import Any
from weakref import finalize

from gleba import _dlpack, _owners
from gleba._calls import member, run
from gleba._dlpack import CPU, CUDA, CUDA_HOST, CUDA_MANAGED
from gleba._errors import Error, NoMember, error
from gleba._foreign import COMMON_STREAM, typestr_of
from gleba._handles import token_of

_NO_ORDER, _HOST, _ANY_STREAM = -1, -2, -3  # As in `LentMemory.java`.
_Refusal = type("BufferError", (Error, BufferError), {"__module__": "gleba"})

_last_place = b"", (CPU, 0)
_interface_loans: set[int] = set()
"""The ids of the buffers whose memory is lent for as long as they live."""


def _ask(operation: Any, *arguments: object, refusal: type[Error] = _Refusal) -> Any:
    """Gleba's refusals to share are type errors, for which each protocol has a class of its own."""
    try:
        return run(operation, *arguments)
    except Error as failure:
        if failure.kind != "type":
            raise
        raise error("type", failure.message, refusal) from None


def _place(buffer: object, refusal: type[Error] = _Refusal) -> tuple[int, int]:
    """DLPack's device. A consumer asks for it just before the tensor, and it never changes, so the last is kept."""
    global _last_place
    token, place = _last_place
    if token != token_of(buffer):
        number, kind = divmod(_ask(_owners.gleba().place, buffer, refusal=refusal), 256)
        place = kind, 0 if kind == CUDA_HOST else number
        _last_place = token_of(buffer), place
    return place


def _is_reached_in_place(buffer: object, wanted: tuple[int, int]) -> bool:
    try:
        own = _place(buffer)
    except BufferError:
        return False
    return own == wanted or (own[0] in (CUDA_HOST, CUDA_MANAGED) and wanted in ((CPU, 0), (CUDA, own[1])))


def _order(stream: Any, kind: int) -> int:
    """What must follow the work on the buffer, for the consumer's stream and the kind of device that it sees."""
    if stream is None:
        return COMMON_STREAM if kind == CUDA else _HOST
    if not hasattr(stream, "__index__"):
        raise error("type", f"a stream is an int or None, not {stream!r}")
    number = index(stream)
    if number != _NO_ORDER and kind == CPU:
        raise error("value", "the cpu has no streams, so the stream must be None")
    if number != _NO_ORDER and number <= 0:
        raise error("value", f"{number} is no stream; CUDA's default streams are 1 and 2")
    return number


def _lend(buffer: object, order: int, versioned: bool, place: tuple[int, int], copied: bool) -> object:
    return _dlpack.wrap(_ask(_owners.gleba().lend, buffer, order, versioned, *place, copied), versioned)


def _end_interface_loan(identity: int, tensor: int) -> None:
    _interface_loans.discard(identity)
    _dlpack.delete(tensor, True)


class Protocols:
    """DLPack and the CUDA array interface."""

    __slots__ = ()

    def __dlpack_device__(self) -> tuple[int, int]:
        return _place(self)

    def __dlpack__(
        self,
        /,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        versioned = max_version is not None and max_version[0] >= _dlpack.VERSION[0]
        wanted = _place(self) if dl_device is None else (int(dl_device[0]), int(dl_device[1]))
        in_place = dl_device is None or _is_reached_in_place(self, wanted)
        if in_place and not copy:
            return _lend(self, _order(stream, wanted[0]), versioned, wanted, False)
        if copy is False or not (in_place or wanted[0] in (CPU, CUDA)):
            raise error("type", f"{self!r} cannot be shared as it is with DLPack's device {wanted}", _Refusal)
        stays = in_place and (wanted[0] != CPU or _place(self) == wanted)
        with member(self, "copy")() if stays else member(self, "to")(_dlpack.device_id(*wanted)) as made:
            place = _place(made)
            return _lend(made, _order(stream, place[0]), versioned, place, True)

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        kind, number = _place(self, NoMember)
        if kind == CPU:
            raise error("type", "only a buffer on a CUDA device has __cuda_array_interface__", NoMember)
        tensor = _ask(_owners.gleba().lend, self, _ANY_STREAM, True, CUDA, number, False, refusal=NoMember)
        layout, address = _dlpack.read(tensor, True)
        typestr = typestr_of(layout.dtype)
        # This protocol has no deleter: a consumer keeps the object instead.
        if typestr is None or id(self) in _interface_loans:
            _dlpack.delete(tensor, True)
        else:
            ending: Any = finalize(self, _end_interface_loan, id(self), tensor)
            ending.atexit = False
            _interface_loans.add(id(self))
        if typestr is None:
            raise error("type", f"__cuda_array_interface__ has no type for {layout.dtype}, but DLPack has", NoMember)
        return {
            "version": 3,
            "shape": layout.shape,
            "typestr": typestr,
            "descr": [("", typestr)],
            "data": (address, layout.read_only),
            "strides": None if _is_dense(layout.shape, layout.strides, int(typestr[2:])) else layout.strides,
            "stream": COMMON_STREAM,
        }


def _is_dense(shape: tuple[int, ...], strides: tuple[int, ...], step: int) -> bool:
    for extent, stride in zip(reversed(shape), reversed(strides), strict=True):
        if extent > 1 and stride != step:
            return 0 in shape
        step *= extent
    return True
