from collections.abc import Sequence

from .buffers import DType
from .graphics import Gl

args: Sequence[str]
gl: Gl
pi: float
inf: float
nan: float

bool: DType
i8: DType
u8: DType
i16: DType
u16: DType
i32: DType
u32: DType
i64: DType
u64: DType
f16: DType
bf16: DType
f32: DType
f64: DType
