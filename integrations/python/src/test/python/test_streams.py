"""The order of the calls that an exchange makes to CUDA, seen through a stand-in driver."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = """
import ctypes, os, gleba

class Array:
    def __init__(self, address, stream):
        self.interface = {"shape": (8,), "typestr": "<f4", "data": (address, False), "stream": stream, "version": 3}
    __cuda_array_interface__ = property(lambda self: self.interface)
    def __del__(self): print("released")

fill = gleba.eval("fn(a) { a.fill(1); nil }")
print("# the first")
own = gleba.zeros(8)
fill(Array(0x900000, None))
print("# a call on another stream")
fill(Array(0xA00000, 0xA))
print("# an import")
with gleba.stream(), gleba.from_dlpack(Array(0xB00000, 2)) as buffer:
    buffer.fill(1)
print("# an export")
capsules = [own.__dlpack__(stream=stream) for stream in (-1, None, 1, 0xB)]
own.close()
print("# its end")
del capsules
gleba.zeros(8)
print("# refusals")
for array in Array(0x1000, 1), Array(0xC00000, 0xCAB):
    try:
        fill(array)
    except ValueError as refusal:
        print(refusal)
print("# another library's context")
driver, current = ctypes.CDLL(os.environ["GLEBA_CUDA_LIBRARY"]), ctypes.c_uint64()
driver.cuCtxSetCurrent(7)
gleba.zeros(8)
driver.cuCtxGetCurrent(ctypes.byref(current))
print(current.value)
print("# the end")
"""


@pytest.fixture(scope="module")
def calls(tmp_path_factory: pytest.TempPathFactory) -> dict[str, list[str]]:
    compiler = shutil.which("cc")
    if compiler is None or sys.platform != "linux":
        pytest.skip("the stand-in driver needs Linux and a C compiler")
    driver = tmp_path_factory.mktemp("driver") / "libcuda.so.1"
    subprocess.check_call([compiler, "-shared", "-fPIC", Path(__file__).with_name("streams-stand-in.c"), "-o", driver])
    settings = {**os.environ, "GLEBA_CUDA_LIBRARY": str(driver), "GLEBA_DEVICE": "cuda"}
    output = subprocess.check_output([sys.executable, "-u", "-c", SCRIPT], env=settings, text=True, timeout=120)
    return {title: lines for title, *lines in map(str.splitlines, output.split("# ")[1:])}


def test_the_default_stream_becomes_the_legacy_one(calls: dict[str, list[str]]) -> None:
    assert calls["the first"] == ["fill 100000 on 50", "1 follows 50", "fill 900000 on 1", "released"]


def test_a_call_is_ordered_both_ways_and_the_host_does_not_wait(calls: dict[str, list[str]]) -> None:
    assert calls["a call on another stream"] == ["51 follows a", "fill a00000 on 51", "a follows 51", "released"]


def test_an_import_follows_its_stream_and_is_released_after_its_work(calls: dict[str, list[str]]) -> None:
    assert calls["an import"][0] == "53 follows 2"
    assert calls["an import"][-4:] == ["52 follows 53", "fill b00000 on 52", "host follows 52", "released"]


def test_a_consumer_follows_an_export_and_its_memory_waits_for_the_consumer(calls: dict[str, list[str]]) -> None:
    assert calls["an export"] == ["54 follows 1", "b follows 54"]
    assert calls["its end"] == ["host follows all", "fill 100000 on 1"]


def test_unknown_memory_and_a_capturing_stream_are_refused(calls: dict[str, list[str]]) -> None:
    assert "no memory that cuda knows" in calls["refusals"][0]
    assert any("capturing a CUDA graph" in line for line in calls["refusals"])


def test_a_call_leaves_the_thread_in_its_context(calls: dict[str, list[str]]) -> None:
    assert calls["another library's context"] == ["fill 100000 on 1", "7"]
