"""The functions of numbers, which work on vectors and buffers element by element, and the reductions."""

from collections.abc import Iterable
from typing import Any, Protocol, TypeVar, overload, type_check_only

from .aliases import Array, Axes
from .buffers import Buffer, Vector

_Result_co = TypeVar("_Result_co", covariant=True)

@type_check_only
class _Unary(Protocol[_Result_co]):
    @overload
    def __call__(self, x: float) -> _Result_co: ...
    @overload
    def __call__(self, x: Vector) -> Vector: ...
    @overload
    def __call__(self, x: Array) -> Buffer: ...

@type_check_only
class _Binary(Protocol):
    @overload
    def __call__(self, x: float, y: float, /) -> float: ...
    @overload
    def __call__(self, x: Vector | float, y: Vector | float, /) -> Vector: ...
    @overload
    def __call__(self, x: Array | Vector | float, y: Array | Vector | float, /) -> Buffer: ...

@type_check_only
class _Ternary(Protocol):
    @overload
    def __call__(self, x: float, y: float, z: float, /) -> float: ...
    @overload
    def __call__(self, x: Vector | float, y: Vector | float, z: Vector | float, /) -> Vector: ...
    @overload
    def __call__(
        self, x: Array | Vector | float, y: Array | Vector | float, z: Array | Vector | float, /
    ) -> Buffer: ...

@type_check_only
class _Reduction(Protocol[_Result_co]):
    @overload
    def __call__(self, items: Array, *, axis: Axes = None, keepdims: bool = False) -> Buffer: ...
    @overload
    def __call__(self, items: Iterable[Any]) -> _Result_co: ...

acos: _Unary[float]
acosh: _Unary[float]
asin: _Unary[float]
asinh: _Unary[float]
atan: _Unary[float]
atanh: _Unary[float]
cbrt: _Unary[float]
cos: _Unary[float]
cosh: _Unary[float]
erf: _Unary[float]
erfc: _Unary[float]
exp: _Unary[float]
exp2: _Unary[float]
expm1: _Unary[float]
log: _Unary[float]
log10: _Unary[float]
log1p: _Unary[float]
log2: _Unary[float]
rint: _Unary[float]
rsqrt: _Unary[float]
sign: _Unary[float]
sin: _Unary[float]
sinh: _Unary[float]
sqrt: _Unary[float]
tan: _Unary[float]
tanh: _Unary[float]
ceil: _Unary[int]
clz: _Unary[int]
floor: _Unary[int]
popcount: _Unary[int]
trunc: _Unary[int]
isfinite: _Unary[bool]
isinf: _Unary[bool]
isnan: _Unary[bool]
atan2: _Binary
copysign: _Binary
hypot: _Binary
maximum: _Binary
minimum: _Binary
clamp: _Ternary
fma: _Ternary
mean: _Reduction[Any]
prod: _Reduction[Any]
argmax: _Reduction[int]
argmin: _Reduction[int]
