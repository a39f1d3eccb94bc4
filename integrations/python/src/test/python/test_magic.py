"""`%%gleba` in a real IPython shell."""

import base64
from collections.abc import Iterator
from typing import Any

import gleba
import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config


@pytest.fixture(scope="module")
def shell(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Any]:
    config = Config({"HistoryManager": {"enabled": False}, "InteractiveShell": {"colors": "nocolor"}})
    shell = InteractiveShell.instance(config=config, ipython_dir=str(tmp_path_factory.mktemp("ipython")))
    shell.run_cell("%load_ext gleba").raise_error()
    yield shell
    InteractiveShell.clear_instance()
    shell.cleanup()


def run(shell: Any, cell: str) -> Any:
    return shell.run_cell(cell, store_history=True)


def test_names_persist_and_are_the_modules(shell: Any) -> None:
    gleba.bindings.cell_given = 20
    assert run(shell, "%%gleba\nfn cell_twice(x) => 2 * x").success
    assert run(shell, "%%gleba\nlet cell_made = cell_twice(cell_given)\ncell_made + 2").result == 42
    assert gleba.bindings.cell_made == 40
    assert run(shell, "%%gleba\nlet cell_made = 1\ncell_made").result == 1


def test_the_value_is_displayed_and_kept(shell: Any, capsys: pytest.CaptureFixture[str]) -> None:
    run(shell, '%%gleba\nprint("first")\narange(3) * 7')
    first, value = capsys.readouterr().out.split("\n", 1)
    assert first == "first"
    assert "[ 0  7 14]" in value
    assert run(shell, "_.to_list()").result == [0, 7, 14]


def test_a_cell_with_no_value_displays_nothing(shell: Any, capsys: pytest.CaptureFixture[str]) -> None:
    assert run(shell, "%%gleba\nlet cell_quiet = 1").success
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(("line", "kind"), [("[1][5]", "index"), ("let = 1", "syntax"), ("no_such_name", "name")])
def test_an_error_is_glebas_report(shell: Any, capsys: pytest.CaptureFixture[str], line: str, kind: str) -> None:
    outcome = run(shell, f"%%gleba\n1\n{line}")
    assert not outcome.success
    error = outcome.error_in_exec
    assert isinstance(error, gleba.Error) and error.kind == kind
    assert error.report.startswith(f"In[{outcome.execution_count}]:3:")
    assert "".join(capsys.readouterr()).strip() == error.report.strip()


def test_variables_go_in_and_out(shell: Any) -> None:
    shell.push({"cell_a": np.arange(3, dtype=np.float32), "cell_k": 2, "cell_s": "x"})
    cell = "%%gleba -i cell_a,cell_k -i cell_s -o cell_b -o cell_t\nlet cell_b = buffer(cell_a) * cell_k\n"
    assert run(shell, cell + 'let cell_t = cell_s + "y"').success
    assert np.asarray(shell.user_ns["cell_b"]).tolist() == [0, 2, 4]
    assert shell.user_ns["cell_t"] == "xy"


@pytest.mark.parametrize("options", ["-i cell_absent", "-o cell_absent", "--cell_absent"])
def test_bad_options_fail_the_cell(shell: Any, capsys: pytest.CaptureFixture[str], options: str) -> None:
    assert not run(shell, f"%%gleba {options}\n1").success
    out, err = capsys.readouterr()
    assert out == "" and err.startswith("UsageError") and "cell_absent" in err


def test_pictures_and_plots_are_inline(shell: Any) -> None:
    with capture_output() as captured:
        assert run(shell, "%%gleba\nshow(zeros([8, 9, 3]))\nplot([1, 4, 9])").success
        assert run(shell, "import gleba; gleba.show([{'a': 1}])").success
    picture, chart, table = (output.data for output in captured.outputs)
    assert base64.b64decode(picture["image/png"]).startswith(b"\x89PNG")
    assert "<svg" in chart["image/svg+xml"]
    assert "<table" in table["text/html"]


def test_without_a_shell_a_display_is_text(capsys: pytest.CaptureFixture[str]) -> None:
    gleba.show(gleba.zeros([8, 9, 3]))
    assert capsys.readouterr().out == "<picture 9 x 8, RGB>\n"
