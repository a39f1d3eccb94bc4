"""The installed stubs declare the names that there are, and mypy makes good use of them."""

import ast
import re
import subprocess
import sys
from keyword import iskeyword
from pathlib import Path

import gleba
import pytest

PACKAGE = Path(gleba.__file__).parent
EXAMPLE = Path(__file__).parents[3] / "example.py"
STUBS = [node for path in (PACKAGE / "_stubs").glob("*.pyi") for node in ast.parse(path.read_text("utf-8")).body]
CLASSES = {node.name: node for node in STUBS if isinstance(node, ast.ClassDef)}
SAMPLES = {
    "Buffer": "zeros([2, 2])",
    "Device": "device()",
    "Context": "context()",
    "Stream": "context().stream",
    "Event": "context().stream.record()",
    "Kernel": "kernel idle() {}; idle",
    "Module": "kernel idle() {}; idle.module",
    "DType": "f32",
    "Vector": "f32x4(1, 2, 3, 4)",
    "Sampler": "sampler()",
    "Texture": "texture(zeros(2))",
    "Timing": "bench(fn() => 0, runs: 1, warmup: 0)",
    "Profile": "profile(fn() => 0)",
    "Graph": "graph(fn() => 0)",
    "Gl": "gl",
}
PROGRAM = """
from typing import assert_type

import gleba
import numpy as np
from gleba import *


def launch(kernel: gleba.Kernel, x: gleba.Buffer, on: gleba.Stream) -> None:
    kernel(2, x, threads=x.size, stream=on)


with device("cpu").new_context() as own, zeros((2, 3), dtype=f32x2) as x:
    assert_type(own, gleba.Context)
    assert_type(own.device.name, str)
    assert_type((2 * x[1:] + sqrt(x) @ x.T < 1).sum(axis=0), gleba.Buffer)
    assert_type(gleba.sum(x, axis=0), gleba.Buffer)
    assert_type(maximum(x, 0), gleba.Buffer)
    assert_type(floor(2.5), int)
    assert_type(x.read_into(bytearray(48)), bytearray)
    assert_type(graph(lambda: x)(), gleba.Buffer)
    assert_type(sort(np.ones(3)) + np.ones(3), gleba.Buffer)
    x[np.arange(2)] = np.from_dlpack(x) + np.asarray(x)
    zeros(3, np.float32).astype(np.dtype("i4"))
    x[..., 0] += 1
    launch(module("a.cu").scale, buffer([[1, 2], [3, 4]]), stream())
    gleba.defined_by_eval(1)
    try:
        x.close()
    except gleba.Error as error:
        assert_type(error.kind, str)

zeros("3")  # type: ignore[arg-type]
zeros(3, dtype="f32")  # type: ignore[arg-type]
zeros(3, dtpye=f32)  # type: ignore[call-arg]
zeros(3).shpae  # type: ignore[attr-defined]
zeros(3).size = 4  # type: ignore[misc]
zeros(3) + "1"  # type: ignore[operator]
sqrt("4")  # type: ignore[call-overload]
stream().wait(stream())  # type: ignore[arg-type]
module("a.cu").scale(threads="all")  # type: ignore[arg-type]
"""


def spelled(name: str) -> str:
    return f"{name}_" if iskeyword(name) else name


def members(name: str) -> list[ast.FunctionDef]:
    bases = [base.id for base in CLASSES[name].bases if isinstance(base, ast.Name)]
    own = [node for node in CLASSES[name].body if isinstance(node, ast.FunctionDef) and node.name[0] != "_"]
    return own + [member for base in bases for member in members(base)]


def check_parameters(owner: object, functions: list[ast.FunctionDef]) -> None:
    """A help text starts with the signature. Overloads and Python's own functions have no one to compare."""
    for function in functions:
        text = "" if function.decorator_list else getattr(owner, function.name).__doc__ or ""
        if signature := re.match(r"\w+\((.*)\)\n", text):
            assert parameters(function.args) == re.findall(r"(?:^|, )(\*?\w+|\*)", signature[1]), function.name


def parameters(arguments: ast.arguments) -> list[str]:
    positional = [argument.arg for argument in arguments.args if argument.arg != "self"]
    star = [f"*{arguments.vararg.arg}"] if arguments.vararg else ["*"] if arguments.kwonlyargs else []
    return positional + star + [argument.arg for argument in arguments.kwonlyargs]


def test_every_builtin_is_declared() -> None:
    imports = ast.parse((PACKAGE / "__init__.pyi").read_text("utf-8")).body
    declared = {alias.asname for node in imports if isinstance(node, ast.ImportFrom) for alias in node.names}
    present = {spelled(name) for name in dir(gleba.eval("gleba")) if not only_in_kernels(name)}
    present |= {*dir(gleba)} - {*dir(gleba.bindings), *dir(gleba.eval("gleba"))}
    assert declared - {"_Any"} == present - {"bindings", "gleba", "install_js", "load_ipython_extension"}
    check_parameters(gleba, [node for node in STUBS if isinstance(node, ast.FunctionDef)])


def test_a_star_import_gives_what_it_declares() -> None:
    (starred,) = re.findall(r"__all__ = (.*)", (PACKAGE / "__init__.pyi").read_text("utf-8"))
    assert set(ast.literal_eval(starred)) <= set(gleba.__all__)


def only_in_kernels(name: str) -> bool:
    value = getattr(gleba.eval("gleba"), name)
    return name in ("global_id", "global_size", "local_id", "block_id", "block_size") or (
        callable(value) and "In a kernel:" in (value.__doc__ or "")
    )


@pytest.mark.parametrize("name", SAMPLES)
def test_every_member_is_declared(name: str) -> None:
    with gleba.device("cpu"):
        sample = gleba.eval(SAMPLES[name])
    present = {spelled(member) for member in dir(sample) if member[0] != "_"} - {"idle"}
    assert {member.name for member in members(name)} == present
    check_parameters(sample, members(name))
    if "type_check_only" not in map(ast.unparse, CLASSES[name].decorator_list):
        assert isinstance(sample, getattr(gleba, name))


def test_the_stubs_carry_the_help() -> None:
    (zeros,) = (node for node in STUBS if isinstance(node, ast.FunctionDef) and node.name == "zeros")
    assert ast.get_docstring(zeros) == "A buffer of zeros."


def test_mypy_takes_good_programs_and_finds_each_mistake(tmp_path: Path) -> None:
    """Under --strict, an ignored error that does not occur is an error."""
    (tmp_path / "program.py").write_text(PROGRAM)
    config = EXAMPLE.with_name("mypy.ini")
    options = ["--strict", f"--config-file={config}", f"--python-executable={sys.executable}"]
    command = ["mypy", *options, "program.py", str(EXAMPLE)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
