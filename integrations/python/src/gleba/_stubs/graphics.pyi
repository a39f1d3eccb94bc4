from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypeVar, overload, type_check_only

from .aliases import AnyDType, Closing, Facts, Int, Shape
from .buffers import Buffer, DType, Vector
from .devices import Context, Device, Filter, Texture, Wrap

_Named: TypeAlias = Mapping[str, object]
_Color: TypeAlias = float | str | Sequence[float] | Vector
_Blend: TypeAlias = bool | str | Mapping[str, str] | None
_Transform: TypeAlias = Sequence[float] | _Named
_Rule: TypeAlias = Literal["nonzero", "evenodd"]
_Pixels = TypeVar("_Pixels", Buffer, Texture)

@type_check_only
class Program(Closing):
    @property
    def attributes(self) -> Facts: ...
    @property
    def uniforms(self) -> Facts: ...
    @property
    def outputs(self) -> Facts: ...
    @property
    def log(self) -> str: ...
    @property
    def context(self) -> Context: ...
    def close(self) -> None: ...

@type_check_only
class Path(Closing):
    @property
    def length(self) -> float: ...
    @property
    def bounds(self) -> Sequence[float] | None: ...
    @property
    def commands(self) -> str: ...
    @property
    def coords(self) -> Sequence[float]: ...
    @property
    def svg(self) -> str: ...
    @property
    def metrics(self) -> Facts: ...
    @property
    def context(self) -> Context: ...
    def point_at(self, distance: float) -> Sequence[float]: ...
    def tangent_at(self, distance: float) -> Sequence[float]: ...
    def contains(self, x: float, y: float, *, rule: _Rule = "nonzero") -> bool: ...
    def stroke_contains(
        self,
        x: float,
        y: float,
        *,
        width: float = 1,
        cap: str = "butt",
        join: str = "miter",
        miter_limit: float = 4,
        dashes: Sequence[float] | None = None,
        dash_offset: float = 0,
    ) -> bool: ...
    def transform(self, how: _Transform, /) -> Path: ...
    def interpolate(self, other: Path | Sequence[Path], weight: float | Sequence[float], /) -> Path: ...
    def close(self) -> None: ...

@type_check_only
class Canvas(Closing):
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def samples(self) -> int: ...
    @property
    def depth(self) -> bool: ...
    @property
    def dtype(self) -> DType: ...
    @property
    def targets(self) -> int: ...
    @property
    def context(self) -> Context: ...
    def clear(self, color: _Color | None = None, *, depth: float | None = None, target: Int | None = None) -> None: ...
    def draw(
        self,
        program: Program,
        *,
        attributes: _Named | None = None,
        per_instance: _Named | None = None,
        uniforms: _Named | None = None,
        mode: str = "triangles",
        indices: Buffer | None = None,
        restart: bool = False,
        first: Int = 0,
        count: Int | None = None,
        instances: Int | None = None,
        scaled: bool = True,
        blend: _Blend = None,
        depth_test: bool | str | None = None,
        depth_write: bool = True,
        cull: Literal["front", "back"] | None = None,
        viewport: Sequence[int] | None = None,
        scissor: Sequence[int] | None = None,
        point_size: float | None = None,
        line_width: float = 1,
        wireframe: bool = False,
    ) -> None: ...
    def fill(
        self,
        path: Path,
        color: _Color | _Named,
        *,
        rule: _Rule = "nonzero",
        transform: _Transform | None = None,
        instances: Sequence[_Transform] | Buffer | None = None,
        clip: Path | None = None,
        blend: _Blend = "alpha",
    ) -> None: ...
    def stroke(
        self,
        path: Path,
        color: _Color | _Named,
        *,
        width: float = 1,
        cap: str = "butt",
        join: str = "miter",
        miter_limit: float = 4,
        dashes: Sequence[float] | None = None,
        dash_offset: float = 0,
        transform: _Transform | None = None,
        instances: Sequence[_Transform] | Buffer | None = None,
        clip: Path | None = None,
        blend: _Blend = "alpha",
    ) -> None: ...
    def blit(
        self,
        source: Buffer | Texture | Canvas,
        *,
        rect: Sequence[float] | None = None,
        filter: Filter = "nearest",
        flip: bool = False,
        blend: _Blend = None,
        target: Int = 0,
    ) -> None: ...
    @overload
    def read(self, target: Int | Literal["depth"] = 0, *, into: None = None) -> Buffer: ...
    @overload
    def read(self, target: Int | Literal["depth"] = 0, *, into: _Pixels) -> _Pixels: ...
    def close(self) -> None: ...

@type_check_only
class Window(Canvas):
    title: str
    swap_interval: int
    @property
    def open(self) -> bool: ...
    @property
    def shared(self) -> bool: ...
    @property
    def keys(self) -> Sequence[str]: ...
    @property
    def pressed(self) -> Sequence[str]: ...
    @property
    def mouse(self) -> Facts: ...
    def present(self) -> None: ...
    def resize(self, width: Int, height: Int) -> None: ...

@type_check_only
class Gl:
    @property
    def available(self) -> bool: ...
    @property
    def device(self) -> Device: ...
    def supports(self, feature: str) -> bool: ...
    def adopt(self) -> Context: ...
    def program(
        self,
        vertex: str | None = None,
        fragment: str | None = None,
        geometry: str | None = None,
        *,
        defines: _Named | None = None,
    ) -> Program: ...
    def canvas(
        self,
        width: Int,
        height: Int,
        samples: Int = 1,
        *,
        depth: bool = False,
        dtype: AnyDType | Sequence[AnyDType] = ...,
        channels: Int = 4,
        scaled: bool | None = None,
        targets: Int | Texture | Sequence[Texture] = 1,
    ) -> Canvas: ...
    def window(
        self,
        width: Int,
        height: Int,
        title: str = "Gleba",
        *,
        swap_interval: Int = 1,
        resizable: bool = True,
        samples: Int = 1,
        depth: bool = False,
        shared: bool = True,
    ) -> Window: ...
    def path(self, svg: str, coords: Sequence[Any] | Buffer | None = None) -> Path: ...
    def text(
        self,
        text: str,
        *,
        font: str = "sans",
        size: float = 16,
        bold: bool = False,
        italic: bool = False,
        spacing: float = 0,
    ) -> Path: ...
    def buffer(self, shape: Shape, dtype: AnyDType = ..., *, shared: bool = True) -> Buffer: ...
    def texture(
        self,
        shape: Shape,
        dtype: AnyDType = ...,
        filter: Filter = "linear",
        wrap: Wrap = "clamp",
        *,
        normalized: bool = False,
        scaled: bool | None = None,
        shared: bool = True,
    ) -> Texture: ...
    def import_buffer(
        self, name: Int, shape: Shape | None = None, dtype: AnyDType = ..., *, shared: bool = True
    ) -> Buffer: ...
    def import_texture(self, name: Int, *, normalized: bool = False, shared: bool = True) -> Texture: ...
    def name(self, value: Buffer | Texture) -> int: ...
