"""What the package's tests share. They are plain functions, for JUnit or pytest to run on any Python."""

from collections.abc import Callable

import gleba


def fails(kind: str, builtin: type[BaseException], action: Callable[[], object], mention: str = "") -> gleba.Error:
    try:
        action()
    except gleba.Error as error:
        assert (error.kind, isinstance(error, builtin)) == (kind, True), f"{error.kind}: {error!r}"
        assert mention in str(error), str(error)
        return error
    raise AssertionError(f"no {kind} error")


def same(got: object, want: object) -> None:
    """A buffer is compared as nested lists."""
    if isinstance(got, gleba.Buffer):
        got = got.to_list()
    assert got == want, f"{got!r} is not {want!r}"
