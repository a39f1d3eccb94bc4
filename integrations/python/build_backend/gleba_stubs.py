"""Adds to the stubs what follows from other files: the help texts, the vector dtypes and the list of exports."""

import ast
import builtins
import re
from pathlib import Path

Help = dict[tuple[str, str], str]

# The stubs whose top-level names are the module's.
BUILTINS = ("functions", "formulas", "namesakes", "constants")
CLASSES = {"buffers": ["Buffer", "DType"], "devices": ["Context", "Device", "Event", "Kernel", "Module", "Stream"]}
NOT_STARRED = {*dir(builtins), "help", "assert_"}
LANES = (2, 3, 4, 8, 16)
# `==` gives a buffer, and a class might in theory be both a float and a buffer.
DELIBERATE = '# mypy: disable-error-code="override, overload-overlap"\n'
HEAD = '''"""Gleba, a language for GPU kernels, as a library."""

import builtins as _py
from typing import Any as _Any

from ._errors import Error as Error
'''
TAIL = '''
bindings: _Any
"""Gleba's top-level names, as attributes to read and to set."""

def __getattr__(name: _py.str) -> _Any:
    """A top-level name that `eval` has defined."""
'''


def complete(stubs: Path, reference: Path) -> dict[str, str]:
    """Every stub's text, by its path in the package."""
    trees = {path.stem: ast.parse(path.read_text("utf-8")) for path in sorted(stubs.glob("*.pyi"))}
    scalars = [name for name in _names(trees["constants"]) if name[-1].isdigit()]
    trees["constants"].body += ast.parse("\n".join(f"{name}x{n}: DType" for name in scalars for n in LANES)).body
    texts = _help(reference.read_text("utf-8"))
    for tree in trees.values():
        tree.body = _documented(tree.body, "", texts)
    files = {f"_stubs/{name}.pyi": DELIBERATE + ast.unparse(tree) + "\n" for name, tree in trees.items()}
    return files | {"__init__.pyi": _exports({module: _names(trees[module]) for module in BUILTINS})}


def _name(node: ast.stmt) -> str:
    match node:
        case ast.FunctionDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return ""


def _names(tree: ast.Module) -> list[str]:
    return sorted({name for name in map(_name, tree.body) if name and not name.startswith("_")})


def _help(reference: str) -> Help:
    """Each function's text, by its class and name."""
    texts = {}
    for section in reference.split("\n## ")[1:]:
        owner = "Gl" if section.startswith("Functions of gl") else section.split()[0].replace("Functions", "")
        for name, text in re.findall(r"(?m)^- `(\w+)\(.*?\)`: (.*)$", section):
            texts[owner, name] = re.sub(r"\\(.)", r"\1", text)
    return texts


def _documented(body: list[ast.stmt], owner: str, texts: Help) -> list[ast.stmt]:
    result: list[ast.stmt] = []
    for node in body:
        result.append(node)
        if isinstance(node, ast.ClassDef):
            node.body = _documented(node.body, node.name, texts)
        elif text := texts.get((owner, _name(node).removesuffix("_"))):
            docstring = ast.Expr(ast.Constant(text))
            if isinstance(node, ast.FunctionDef):
                node.body = [docstring]
            else:
                result.append(docstring)
    return result


def _exports(names: dict[str, list[str]]) -> str:
    imports = [
        f"from ._stubs.{module} import {name} as {name}\n"
        for module, members in (CLASSES | names).items()
        for name in members
    ]
    starred = [name for members in names.values() for name in members if name not in NOT_STARRED]
    return f"{HEAD}{''.join(imports)}\n__all__ = {starred}\n{TAIL}"
