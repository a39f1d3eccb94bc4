from collections.abc import Sequence
from os import PathLike
from types import EllipsisType
from typing import Any, Protocol, Self, SupportsFloat, SupportsIndex, TypeAlias, type_check_only

from .buffers import Buffer, DType, Vector

@type_check_only
class _Bytes(Protocol):
    def __buffer__(self, flags: int, /) -> memoryview: ...

@type_check_only
class _DLPack(Protocol):
    def __dlpack_device__(self) -> Any: ...

@type_check_only
class _CudaArray(Protocol):
    @property
    def __cuda_array_interface__(self) -> Any: ...

@type_check_only
class _ForeignDType(Protocol):
    """NumPy's or PyTorch's, or one of NumPy's scalars."""

    @property
    def itemsize(self) -> int: ...

@type_check_only
class Closing:
    """`with` closes it at the end."""

    def __enter__(self) -> Self: ...
    def __exit__(self, *details: object) -> None: ...

@type_check_only
class Current:
    """`with` makes it current, and closes nothing."""

    def __enter__(self) -> Self: ...
    def __exit__(self, *details: object) -> None: ...

Int: TypeAlias = SupportsIndex
Shape: TypeAlias = Int | Sequence[Int]
Axes: TypeAlias = Shape | None
SharedArray: TypeAlias = _DLPack | _CudaArray
Array: TypeAlias = Buffer | SharedArray
AnyDType: TypeAlias = DType | _ForeignDType | type[_ForeignDType]
FilePath: TypeAlias = str | PathLike[str]
HostArray: TypeAlias = _Bytes | SharedArray
Operand: TypeAlias = SupportsFloat | Array | Vector
Nested: TypeAlias = Operand | HostArray | list[Any] | tuple[Any, ...] | range | dict[str, Any]
Subscript: TypeAlias = Int | slice | Array | Sequence[int] | EllipsisType | None
Facts: TypeAlias = Any
"""A map, whose keys are also its attributes."""
