"""Runs a script as the `python` command would."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType


def users_frames(entry: TracebackType | None) -> TracebackType | None:
    """A traceback without the frames of this file and of the package."""
    kept = None
    entries = []
    while entry is not None:
        entries.append(entry)
        entry = entry.tb_next
    for entry in reversed(entries):
        if not entry.tb_frame.f_code.co_filename.startswith("<gleba"):
            kept = type(entry)(kept, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    return kept


def report(failure: BaseException) -> int:
    """Prints what ended the script, and gives the exit status."""
    if isinstance(failure, SystemExit):
        if failure.code is None or isinstance(failure.code, int):
            return int(failure.code or 0) & 0xFF
        print(failure.code, file=sys.stderr)
        return 1
    frames = users_frames(failure.__traceback__)
    # GraalPy's own hook leaves out an exception's notes, where Gleba's place is.
    hook = __import__("traceback").print_exception if sys.excepthook is sys.__excepthook__ else sys.excepthook
    hook(type(failure), failure.with_traceback(frames), frames)
    return 130 if isinstance(failure, KeyboardInterrupt) else 1


def run(code: str, name: str, is_file: bool) -> int:
    main = vars(sys.modules["__main__"])
    if is_file:
        name = main["__file__"] = os.path.abspath(name)
    sys.path.insert(0, os.path.dirname(os.path.realpath(name)) if is_file else "")
    try:
        exec(compile(code.removeprefix("\ufeff"), name, "exec", dont_inherit=True), main)  # noqa: S102
    except BaseException as failure:  # noqa: BLE001
        return report(failure)
    return 0
