"""Compares Gleba's array functions with NumPy's.

`prepare FOLDER` writes the inputs and cases.gleba. Once that has run, with its output in output.txt, `check FOLDER`
reports each difference, and each built-in name that no case uses.
"""

import json
import re
import sys
from pathlib import Path

import numpy as np
from numpy_cases import Case, Inputs, all_cases, make_inputs

# The built-ins and buffer members that have no counterpart among NumPy's array functions.
NOT_ARRAY_FUNCTIONS = """gleba args pi print help now type len repr int float ord chr range list sorted reversed enumerate
    zip filter assert assert_close assert_error skip_unless devices device context stream play cross length normalize
    sample_rate shape size ndim address to close install_js read_into read_text show plot profile
    bench tune capture concurrent
    module local texture sampler sample attributes strides pitch padded register share graph open_shared shared
    global_id local_id block_id block_size global_size barrier fence block_sum block_min block_max block_scan
    warp_shuffle warp_ballot atomic_load atomic_cas atomic_add atomic_min atomic_max atomic_and atomic_or
    atomic_xor atomic_exchange bitcast mul_high gl"""
DTYPE = re.compile(r"bool|(b?f|[iu])\d+(x\d+)?")
MARK = "\n--- "


def quoted(path: Path) -> str:
    return json.dumps(str(path), ensure_ascii=False).replace("$", "\\$")


def script(folder: Path, inputs: Inputs, cases: list[Case]) -> str:
    lines = ["help()", "help(zeros(1))"]
    lines += [f"let {name} = load({quoted(folder / f'{name}.npy')})" for name in inputs]
    for number, case in enumerate(cases):
        result = quoted(folder / f"{number}.npy")
        action = f'print({case.source}, end: "")' if isinstance(case.want, str) else f"save({result}, {case.source})"
        lines.append(f'print({json.dumps(MARK)}, end: ""); try {{ {action} }} catch e {{ print(e.message) }}')
    return "\n".join(lines)


def difference(case: Case, printed: str, result: Path) -> str | None:
    if isinstance(case.want, str):
        return None if printed == case.want else f"printed\n{printed}\nbut NumPy prints\n{case.want}"
    if printed:
        return printed
    got, want = np.load(result), np.asarray(case.want)
    if (got.dtype, got.shape) != (want.dtype, want.shape):
        return f"is {got.dtype}{got.shape}, but NumPy's is {want.dtype}{want.shape}"
    if want.dtype.kind == "f":
        tolerance = case.ulps * float(np.finfo(want.dtype).eps)
        same = np.isclose(got, want, rtol=0 if case.scale else tolerance, atol=tolerance * case.scale, equal_nan=True)
    else:
        same = got == want
    if same.all():
        return None
    first = int(np.argmin(same))
    return f"element {first} is {got.flat[first]}, but NumPy's is {want.flat[first]}"


def uncompared(listing: str, source: str) -> list[str]:
    """The names in the indented lines of `help` that the script does not use."""
    names = {name for line in listing.splitlines() if line.startswith(" ") for name in line.split()}
    if "cumsum" not in names:
        raise ValueError(f"cannot read the list of built-ins: {listing}")
    names -= set(re.findall(r"\w+", source)) | set(NOT_ARRAY_FUNCTIONS.split())
    return sorted(name for name in names if not DTYPE.fullmatch(name))


def main(command: str, folder: Path) -> int:
    inputs = make_inputs()
    cases = all_cases(inputs)
    if command == "prepare":
        for name, array in inputs.items():
            np.save(folder / f"{name}.npy", array)
        (folder / "cases.gleba").write_text(script(folder, inputs, cases), encoding="utf-8")
        return 0
    listing, *outputs = (folder / "output.txt").read_text(encoding="utf-8").split(MARK)
    used = " ".join(["load save", *(case.source for case in cases)])
    problems = [f"{name} is not compared with NumPy" for name in uncompared(listing, used)]
    for number, (case, printed) in enumerate(zip(cases, outputs, strict=True)):
        if problem := difference(case, printed, folder / f"{number}.npy"):
            problems.append(f"{case.source}: {problem}")
    print(*problems, f"{len(cases)} cases, {len(problems)} problems", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
