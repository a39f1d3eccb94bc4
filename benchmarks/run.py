#!/usr/bin/env python3
"""Runs Gleba beside its peers, checks that their results agree, and prints the ratios.

Every program prints lines of the form `work seconds result`, and remarks after a `#`.
"""

import argparse
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from suites import HERE, SUITES, Program, Suite, Tools, Unavailable

Times = dict[tuple[str, str], list[float]]


def measure(program: Program) -> list[tuple[str, float, float]]:
    started = time.perf_counter()
    with subprocess.Popen(program.command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        rows = []
        for line in process.stdout:
            if line.startswith("#"):
                print(f"{program.name}:{line[1:]}", end="", flush=True)
                continue
            work, seconds, result = line.split()
            # A dash asks for the time since the process was started.
            elapsed = time.perf_counter() - started if seconds == "-" else float(seconds)
            rows.append((work, elapsed, float(result)))
    if process.returncode != 0:
        raise RuntimeError(f"{program.name} failed with status {process.returncode}")
    return rows


def run(suite: Suite, programs: list[Program]) -> Times:
    """The programs take turns, so that a slow spell of the machine falls on all of them."""
    times: Times = defaultdict(list)
    results: dict[str, tuple[str, float]] = {}
    for program in programs:
        for build in program.builds:
            build.result()
    for turn in range(-suite.warm_up_rounds, suite.rounds):
        for program in programs:
            if turn > 0 and not program.every_round:
                continue
            for work, seconds, result in measure(program):
                first, expected = results.setdefault(work.partition("/")[0], (program.name, result))
                if not math.isclose(result, expected, rel_tol=suite.tolerance):
                    raise RuntimeError(f"{work}: {program.name} gave {result}, but {first} gave {expected}")
                if turn >= 0:
                    times[work, program.name].append(seconds)
    return times


def show(seconds: float) -> str:
    for unit, scale in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= scale:
            return f"{seconds / scale:.3f} {unit}"
    return f"{seconds / 1e-6:.2f} us"


def report(suite: Suite, times: Times) -> None:
    medians = {key: statistics.median(values) for key, values in times.items()}
    width = max((len(work) for work, _ in medians), default=0) + 2
    for (work, name), seconds in sorted(medians.items(), key=lambda item: item[0][0]):
        row = f"{work:<{width}}{name:<20}{show(seconds):>12}"
        if name.startswith("gleba"):
            for (peer_work, peer), theirs in medians.items():
                if peer_work == work.partition("/")[0] and not peer.startswith("gleba"):
                    row += f"  {seconds / theirs:.3f}x {peer}"
        print(row, flush=True)


def prepare(suite: Suite, tools: Tools) -> list[Program] | Exception:
    """Starts the suite's builds. A reason not to run it is kept for its turn."""
    try:
        return suite.programs(tools)
    except (Unavailable, subprocess.CalledProcessError) as reason:
        return reason


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of: {', '.join(SUITES)} (default: all)")
    parser.add_argument("--gleba", default=str(HERE.parent / "bin" / "gleba"))
    parser.add_argument("--java", metavar="COMMAND", help="runs hosts/Hosts.java, where there is no JDK to compile it")
    parser.add_argument("--rounds", type=int, help="how often each program runs, instead of its suite's number")
    options = parser.parse_args()
    for name in options.suites:
        if name not in SUITES:
            parser.error(f"there is no suite {name}")
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        python_path = os.pathsep.join(filter(None, [str(HERE), os.environ.get("PYTHONPATH")]))
        os.environ.update(PYTHONPATH=python_path, PYTHONUNBUFFERED="1")
        # Empty caches, so that a first call really compiles.
        for cache in ("GLEBA_CACHE_DIR", "CUPY_CACHE_DIR", "TRITON_CACHE_DIR", "TORCHINDUCTOR_CACHE_DIR"):
            os.environ[cache] = f"{scratch}/{cache.lower()}"
        os.environ["CUDA_CACHE_PATH"] = f"{scratch}/driver"
        # Everything is built at once, and before anything is timed.
        with ThreadPoolExecutor(os.cpu_count()) as builders:
            tools = Tools(options.gleba, Path(scratch), options.java, builders)
            prepared = {name: prepare(SUITES[name], tools) for name in options.suites or SUITES}
        for name, programs in prepared.items():
            suite = replace(SUITES[name], rounds=options.rounds or SUITES[name].rounds)
            print(f"\n== {name}: {suite.title}", flush=True)
            started = time.perf_counter()
            try:
                if isinstance(programs, Exception):
                    raise programs
                report(suite, run(suite, programs))
                print(f"took {time.perf_counter() - started:.0f} s", flush=True)
            except Unavailable as reason:
                print(f"skipped: {reason}")
            except (RuntimeError, subprocess.CalledProcessError) as failure:
                print(f"FAILED: {failure}")
                failed = True
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
