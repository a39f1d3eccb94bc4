"""Gleba in IPython: the cell magic `%%gleba`, and displays in the notebook."""

from collections.abc import Iterable
from typing import Any

from gleba import _bridge
from gleba._calls import caller, run
from gleba._errors import Error
from gleba._values import Value
from IPython import get_ipython
from IPython.core import magic_arguments
from IPython.core.error import UsageError
from IPython.core.magic import no_var_expand
from IPython.display import publish_display_data


class GlebaError(Error):
    """Fails a cell with Gleba's report in place of a traceback."""

    def __init__(self, error: Error) -> None:
        super().__init__(error.message)
        self.kind, self.message, self.report = error.kind, error.message, error.report

    def _render_traceback_(self) -> list[str]:
        return self.report.splitlines()


def load_ipython_extension(shell: Any) -> None:
    """What `%load_ext gleba` calls."""

    @no_var_expand
    @magic_arguments.magic_arguments(name="%gleba")
    @magic_arguments.argument(
        "-i", "--input", action="append", default=[], metavar="NAMES", help="Python's variables to define in Gleba"
    )
    @magic_arguments.argument(
        "-o", "--output", action="append", default=[], metavar="NAMES", help="Gleba's names to define in Python"
    )
    def gleba(line: str, cell: str) -> object:
        """Runs the cell as Gleba code. Its top-level names stay defined, and are those of `gleba.bindings`."""
        options = magic_arguments.parse_argstring(gleba, line)
        try:
            return _run_cell(shell, cell, _names(options.input), _names(options.output))
        except Error as error:
            raise GlebaError(error) from None

    shell.register_magic_function(gleba, "cell")
    show_inline(shell)


def show_inline(shell: Any) -> None:
    """Has the shell, if there is one, display Gleba's values as Gleba's own notebooks do."""
    if shell is not None:
        shell.display_formatter.mimebundle_formatter.for_type(Value, _bundle)
        _unlisted("show_with", _show)


def _show(bundle: dict[str, str]) -> None:
    if get_ipython() is None:
        print(bundle["text/plain"])
    else:
        publish_display_data(dict(bundle))


def _run_cell(shell: Any, cell: str, inputs: list[str], outputs: list[str]) -> object:
    if missing := [name for name in inputs if name not in shell.user_ns]:
        raise UsageError(f"Python has no variable {missing[0]!r}")
    for name in inputs:
        setattr(_bridge.bindings, name, shell.user_ns[name])
    # The newline stands for the magic's own line.
    value = _bridge.evaluate("\n" + cell, f"In[{_cell_number(shell)}]")
    if missing := [name for name in outputs if not hasattr(_bridge.bindings, name)]:
        raise UsageError(f"Gleba has no top-level name {missing[0]!r}")
    shell.push({name: getattr(_bridge.bindings, name) for name in outputs})
    return value


def _cell_number(shell: Any) -> int:
    """Whether `execution_count` has moved on yet depends on IPython's version."""
    return int(shell.displayhook.prompt_count)


def _names(options: Iterable[str]) -> list[str]:
    return [name for option in options for name in option.split(",") if name]


def _bundle(value: Value) -> dict[str, str]:
    return dict(_unlisted("bundle", value))


def _unlisted(name: str, argument: object) -> Any:
    return run(caller(()), run(_bridge.operations.unlisted, name), argument)
