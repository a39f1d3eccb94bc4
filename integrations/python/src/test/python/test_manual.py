"""The example and the page. A `text` block straight after a `python` block is all that it prints."""

import re
import runpy
from importlib.util import find_spec
from pathlib import Path

import gleba
import pytest

ROOT = Path(__file__).parents[5]
PAGE = (ROOT / "docs/cpython.md").read_text("utf-8")
BLOCKS = {
    f"line {PAGE.count(chr(10), 0, block.start()) + 1}": block.groups()
    for block in re.finditer(r"(?ms)^```python\n(.*?)^```$(?:\s*^```text\n(.*?)^```$)?", PAGE)
}


@pytest.mark.parametrize("place", BLOCKS)
def test_the_page(place: str, capsys: pytest.CaptureFixture[str]) -> None:
    code, output = BLOCKS[place]
    on_gpu = re.findall(r"(?m)^import (torch|cupy)", code)
    if on_gpu and not (all(map(find_spec, on_gpu)) and any(device.kind == "cuda" for device in gleba.devices())):
        pytest.skip(f"needs {on_gpu[0]} and a CUDA GPU")
    with gleba.device("cuda" if on_gpu else "cpu"):
        exec(code, {})  # noqa: S102
    printed = capsys.readouterr().out
    assert output is None or printed == output


def test_the_example(capsys: pytest.CaptureFixture[str]) -> None:
    runpy.run_path(str(ROOT / "integrations/python/example.py"), run_name="__main__")
    assert "NumPy agrees" in capsys.readouterr().out
