"""Gleba expressions, each with what NumPy gives for it. Where Gleba's dtype rules differ, a cast says so."""

import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

Array = Any
Inputs = dict[str, Array]

DTYPES = {"u8": "uint8", "i16": "int16", "i32": "int32", "u32": "uint32", "i64": "int64"}
DTYPES |= {"f16": "float16", "f32": "float32", "f64": "float64"}


@dataclass(frozen=True)
class Case:
    """An expression's expected buffer, or its expected text. `ulps` is relative to each element, or else to `scale`."""

    source: str
    want: Array
    ulps: float = 0
    scale: float = 0


def make_inputs() -> Inputs:
    rng = np.random.default_rng(1)
    holes = rng.normal(size=(5, 6)).astype("float32")
    holes[1, 2] = holes[1, 4] = holes[3, 0] = np.nan
    specials = [0, -0.0, 1, -1, 0.5, -0.5, 1.5, 2.5, 1e-20, 30, -30, np.inf, -np.inf, np.nan]
    inputs = {
        "cube": rng.normal(size=(4, 5, 6)).astype("float32"),
        "holes": holes,
        "row": rng.uniform(0.5, 2, 6).astype("float32"),
        "ints": rng.integers(-50, 50, (5, 6), "int32"),
        "steps": np.array([3, -4, 7, 1, -1, 9], "int32"),
        "reals": np.concatenate([specials, rng.uniform(-1, 1, 40), rng.normal(0, 5, 40)]),
        "picks": rng.integers(-4, 4, (3, 2)),
        "repeats": rng.integers(-6, 6, 700, "int32"),
        "tenths": np.arange(-20, 121) / 100,
    }
    for name, dtype in DTYPES.items():
        inputs[f"long_{name}"] = (rng.integers(0, 200, 10007) - (0 if name[0] == "u" else 100)).astype(dtype)
    return inputs


def operators(v: Inputs) -> Iterator[Case]:
    cube, row, ints, steps = v["cube"], v["row"], v["ints"], v["steps"]
    shared = {"+": operator.add, "-": operator.sub, "*": operator.mul, "//": operator.floordiv, "%": operator.mod}
    shared |= {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
    shared |= {"==": operator.eq, "!=": operator.ne}
    for symbol, apply in shared.items():
        yield Case(f"holes {symbol} row", apply(v["holes"], row), ulps=1)
        yield Case(f"ints[::-1] {symbol} steps", apply(ints[::-1], steps))
    for symbol, apply in {"&": operator.and_, "|": operator.or_, "^": operator.xor}.items():
        yield Case(f"ints {symbol} steps", apply(ints, steps))
        yield Case(f"(ints > 0) {symbol} (steps > 0)", apply(ints > 0, steps > 0))
    yield Case("ints << abs(steps)", ints << abs(steps))
    yield Case("ints >> abs(steps)", ints >> abs(steps))
    yield Case("ints ** 3", ints**3)
    yield Case("row ** cube", row**cube, ulps=8)
    yield Case("2 / cube.T", 2 / cube.T, ulps=3)
    yield Case("ints / steps", (ints / steps).astype("float32"), ulps=3)
    yield Case("-ints + ~steps", -ints + ~steps)
    yield Case("~(ints > 0)", ~(ints > 0))
    yield Case("long_u8 * 3 + 7", v["long_u8"] * 3 + 7)
    yield Case("long_i16 * long_i64", v["long_i16"] * v["long_i64"])
    yield Case("where(cube > 0, cube, row)", np.where(cube > 0, cube, row))
    yield Case("map(fn(a, b) => if a < 0 { b } else { a * 2 }, ints, steps)", np.where(ints < 0, steps, ints * 2))


def math_functions(v: Inputs) -> Iterator[Case]:
    unary: dict[str, Callable[[Array], Array]] = {"rsqrt": lambda x: 1 / np.sqrt(x)}
    unary |= {"erf": np.vectorize(math.erf), "erfc": np.vectorize(math.erfc)}
    same_names = """sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan sinh cosh tanh
        rint round floor ceil trunc abs sign isnan isinf isfinite"""
    unary |= {name: getattr(np, name) for name in same_names.split()}
    unary |= {"a" + name: getattr(np, "arc" + name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")}
    binary = {"atan2": np.arctan2, "hypot": np.hypot, "copysign": np.copysign, "pow": np.power}
    binary |= {"min": np.minimum, "max": np.maximum, "minimum": np.minimum, "maximum": np.maximum}
    for name in ("f32", "f64"):
        x = v["reals"].astype(DTYPES[name])
        wide = x.astype("float64")
        source = f"reals.astype({name})"
        for function, apply in unary.items():
            want = apply(wide)
            yield Case(f"{function}({source})", want if want.dtype == bool else want.astype(x.dtype), ulps=16)
        for function, combine in binary.items():
            want = combine(wide[:13, None], wide[:13]).astype(x.dtype)
            yield Case(f"{function}({source}[:13, nil], {source}[:13])", want, ulps=16)
    ints = v["ints"]
    words = [int(word) for word in ints.view("uint32").flat]
    yield Case("clamp(holes, -0.5, row)", np.clip(v["holes"], -0.5, v["row"]))
    yield Case("fma(row, row, row)", v["row"] * v["row"] + v["row"], ulps=2)
    yield Case("popcount(ints)", np.array([w.bit_count() for w in words], "int32").reshape(ints.shape))
    yield Case("clz(ints)", np.array([32 - w.bit_length() for w in words], "int32").reshape(ints.shape))


def reduced(name: str, array: Array, axis: int | None = None) -> Array:
    result = getattr(np, name)(array, axis=axis)
    return result.astype("int32") if name.startswith("arg") else result


def reductions(v: Inputs) -> Iterator[Case]:
    for axis in (None, 0, -1):
        named = f"axis: {'nil' if axis is None else axis}"
        for name in ("sum", "prod", "min", "max", "mean", "argmin", "argmax"):
            scale = 4 if name in ("sum", "mean") else 0
            yield Case(f"holes.{name}({named})", reduced(name, v["holes"], axis), ulps=16, scale=scale)
            yield Case(
                f"{name}(cube[:, 1:3].T, {named})", reduced(name, v["cube"][:, 1:3].T, axis), ulps=32, scale=scale
            )
        yield Case(f"ints.sum({named})", v["ints"].sum(axis=axis))
        yield Case(f"(ints > 0).sum({named})", (v["ints"] > 0).sum(axis=axis))
        yield Case(f"(ints > 30).any({named})", (v["ints"] > 30).any(axis=axis))
        yield Case(f"all(ints > -30, {named})", (v["ints"] > -30).all(axis=axis))
    for name in ("u8", "i64", "f64"):
        for method in ("sum", "min", "argmax"):
            yield Case(f"long_{name}.{method}()", reduced(method, v[f"long_{name}"]))


def scans_and_sorts(v: Inputs) -> Iterator[Case]:
    for name in DTYPES:
        x = v[f"long_{name}"]
        yield Case(f"long_{name}.sort()", np.sort(x))
        yield Case(f"long_{name}.argsort().astype(i64)", np.argsort(x, kind="stable"))
        if name != "f16":
            yield Case(f"long_{name}.cumsum()", np.cumsum(x))
    yield Case("cumsum(ints.T)", np.cumsum(v["ints"].T))
    yield Case("argsort(reals).astype(i64)", np.argsort(v["reals"], kind="stable"))
    yield Case("sort(holes)", np.sort(v["holes"]))
    for axis in (0, 1, -1):
        yield Case(f"cumsum(cube, axis: {axis})", np.cumsum(v["cube"], axis=axis), ulps=4, scale=4)
        yield Case(f"sort(cube, axis: {axis})", np.sort(v["cube"], axis=axis))
        yield Case(f"argsort(holes, axis: {axis}).astype(i64)", np.argsort(v["holes"], axis=axis, kind="stable"))


def selections(v: Inputs) -> Iterator[Case]:
    cube, picks, ints, repeats = v["cube"], v["picks"], v["ints"], v["repeats"]
    subscripts: dict[str, Any] = {
        "cube > 0": cube > 0,
        "cube[:, :, 0] > 0": cube[:, :, 0] > 0,
        ":, ints > 0": np.s_[:, ints > 0],
        "picks": picks,
        "::-2, 1:, picks": np.s_[::-2, 1:, picks],
        "picks, [0, 4]": np.s_[picks, [0, 4]],
        "picks, 1:4, [0, 4]": np.s_[picks, 1:4, [0, 4]],
        "nil, 2, :, picks": np.s_[None, 2, :, picks],
        "[1], :, steps > 0": np.s_[[1], :, v["steps"] > 0],
        "1:, 1:, repeats": np.s_[1:, 1:, repeats],
    }
    for text, subscript in subscripts.items():
        picked = cube[subscript]
        yield Case(f"cube[{text}]", picked)
        changed = cube.copy()
        changed[subscript] = np.arange(picked.size).reshape(picked.shape)
        values = f"arange({picked.size}).reshape({list(picked.shape)})"
        yield Case(f"(fn(b) {{ b[{text}] = {values}; return b }})(cube.copy())", changed)
    yield Case("long_i16[long_u8 > 150]", v["long_i16"][v["long_u8"] > 150])
    for axis in (0, 1, -1):
        yield Case(f"concat([cube, -cube[::-1]], axis: {axis})", np.concatenate([cube, -cube[::-1]], axis=axis))
    yield Case("concat([long_u8, steps])", np.concatenate([v["long_u8"], v["steps"]]))


def histograms(v: Inputs) -> Iterator[Case]:
    for name in ("u8", "i32", "f32", "f64"):
        for bins in (1, 7, 199, 5000):
            yield Case(f"histogram(long_{name}, bins: {bins})", np.histogram(v[f"long_{name}"], bins)[0])
    for name in ("f32", "f64"):
        x = v["tenths"].astype(DTYPES[name])
        yield Case(f"histogram(tenths.astype({name}), bins: 14)", np.histogram(x, 14)[0])
        for bins, ends in ((10, (0, 1)), (100, (0, 1)), (12, (-0.1, 1.1))):
            yield Case(f"histogram(tenths.astype({name}), {bins}, {list(ends)})", np.histogram(x, bins, ends)[0])
    yield Case("histogram(holes)", np.histogram(v["holes"][~np.isnan(v["holes"])])[0])
    yield Case("histogram(cube, bins: [-1, 0, 0.25, 3])", np.histogram(v["cube"], [-1, 0, 0.25, 3])[0])


def products(v: Inputs) -> Iterator[Case]:
    cube, row, ints = v["cube"], v["row"], v["ints"]
    yield Case("dot(row, cube[0, 0])", np.dot(row, cube[0, 0]), ulps=4, scale=8)
    yield Case("dot(cube[0], cube[1].T)", np.dot(cube[0], cube[1].T), ulps=4, scale=8)
    yield Case("cube[0] @ row", cube[0] @ row, ulps=4, scale=8)
    yield Case("row @ cube[0].T", row @ cube[0].T, ulps=4, scale=8)
    yield Case("cube @ cube[1].T", cube @ cube[1].T, ulps=4, scale=8)
    yield Case("matmul(ints.T, ints)", ints.T @ ints)
    a, b = v["long_f64"][:7000].reshape(70, 100), v["long_f64"][:9900].reshape(100, 99)
    yield Case("long_f64[:7000].reshape([70, 100]) @ long_f64[:9900].reshape([100, 99])", a @ b)


def transforms(v: Inputs) -> Iterator[Case]:
    for name, pair in (("f32", "complex64"), ("f64", "complex128")):
        for rows, length in ((1, 1), (1, 64), (3, 100), (2, 97), (1, 4096)):
            x = v[f"long_{name}"][: 2 * rows * length].view(pair).reshape(rows, length)
            source = f"long_{name}[:{2 * x.size}].view({name}x2).reshape([{rows}, {length}])"
            for function in ("fft", "ifft"):
                want = np.ascontiguousarray(getattr(np.fft, function)(x.astype("complex128")), pair)
                yield Case(f"{function}({source}).view({name})", want.view(DTYPES[name]), 16, float(abs(want).max()))


def constructors(v: Inputs) -> Iterator[Case]:
    yield Case("arange(7)", np.arange(7, dtype="int32"))
    yield Case("arange(10, -5, -4)", np.arange(10, -5, -4, dtype="int32"))
    yield Case("arange(0, 1, 0.1, dtype: f64)", np.arange(0, 1, 0.1), ulps=1)
    yield Case("linspace(-1, 2, 8)", np.linspace(-1, 2, 8, dtype="float32"), ulps=1, scale=2)
    yield Case("linspace(3, 5, 1, dtype: f64)", np.linspace(3, 5, 1))
    yield Case("zeros([2, 0])", np.zeros((2, 0), "float32"))
    yield Case("ones([2, 3], dtype: u8)", np.ones((2, 3), "uint8"))
    yield Case("full(3, 2.5)", np.full(3, 2.5, "float32"))
    yield Case("empty(4, dtype: i16).fill(-2)", np.full(4, -2, "int16"))
    yield Case("buffer(ints.to_list())", v["ints"])
    yield Case("buffer(ints[1, 2:3].item())", v["ints"][1, 2])
    yield Case("cube.T.reshape([-1, 8])", v["cube"].T.reshape(-1, 8))
    yield Case("(cube * 9).astype(i16)", (v["cube"] * 9).astype("int16"))


def distributions(v: Inputs) -> Iterator[Case]:
    """The streams differ from NumPy's, so the quantiles are compared."""
    rng = np.random.default_rng(2)
    for function, sample in (("random", rng.random(100000)), ("normal", rng.normal(size=100000))):
        source = f"{function}(100000, seed: 1, dtype: f64).sort()[2000::8000]"
        yield Case(source, np.sort(sample)[2000::8000], ulps=0.03 / np.finfo("float64").eps, scale=1)


def printing(v: Inputs) -> Iterator[Case]:
    shown = {name: v[name] for name in ("cube", "holes", "ints", "reals", "tenths", "long_u8", "long_f32")}
    shown |= {
        "ints > 0": v["ints"] > 0,
        "long_i32[:100]": v["long_i32"][:100],
        "long_f16[:30] / 8": v["long_f16"][:30] / 8,
        "long_i64[:10000].reshape([10, 20, 50])": v["long_i64"][:10000].reshape(10, 20, 50),
        "long_f64[:2000].reshape([2, 1000]) / 7": v["long_f64"][:2000].reshape(2, 1000) / 7,
        "row[0:1].sum()": v["row"][0:1].sum(),
        "zeros([2, 0])": np.zeros((2, 0)),
    }
    for values in (
        "1e-5, 1",
        "1e8, 1",
        "1, 1000",
        "1, 1001",
        "0.0001, 0.01",
        "1e100, 1e-7",
        "nan, -inf, 1.25",
        "0, -0.0",
    ):
        shown[f"buffer([{values}], dtype: f64)"] = np.array([float(value) for value in values.split(",")])
    for source, array in shown.items():
        yield Case(f"str({source})", str(array).lower())


def all_cases(inputs: Inputs) -> list[Case]:
    groups = [operators, math_functions, reductions, scans_and_sorts, selections, histograms]
    groups += [products, transforms, constructors, distributions, printing]
    with np.errstate(all="ignore"):
        return [case for group in groups for case in group(inputs)]
