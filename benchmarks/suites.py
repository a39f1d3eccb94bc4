"""Which programs each benchmark runs, and how they are built."""

import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

HERE = Path(__file__).resolve().parent


class Unavailable(Exception):
    """This machine lacks something that the suite needs."""


def find_nvcc() -> str:
    nvcc = shutil.which("nvcc")
    if not nvcc:
        raise Unavailable("nvcc is not on the PATH")
    return nvcc


@dataclass(frozen=True)
class Program:
    name: str
    command: list[str]
    builds: tuple[Future[int], ...] = ()
    every_round: bool = True

    def given(self, *arguments: str | Path) -> "Program":
        return replace(self, command=[*self.command, *map(str, arguments)])

    def once(self) -> "Program":
        """For a slow program whose figure is near no other."""
        return replace(self, every_round=False)


@dataclass(frozen=True)
class Tools:
    launcher: str
    scratch: Path
    java_command: str | None
    builders: Executor
    builds: dict[tuple[str | Path, ...], Future[int]] = field(default_factory=dict)

    def build(self, *command: str | Path) -> Future[int]:
        """Starts the command, unless another suite has."""
        if command not in self.builds:
            self.builds[command] = self.builders.submit(subprocess.check_call, command)
        return self.builds[command]

    @cached_property
    def devices(self) -> str:
        listing = "for d in devices() { print(d.id, d.name) }"
        return subprocess.check_output([self.launcher, "-e", listing], text=True)

    def gleba(self, script: str, device: str, *, jit: bool = False, name: str = "gleba") -> Program:
        if f"{device.partition(':')[0]}:" not in self.devices:
            raise Unavailable(f"there is no {device} device")
        flags = ["--jit"] if jit else []
        return Program(" ".join([name, *flags]), [self.launcher, *flags, "--device", device, str(HERE / script)])

    def host(self, language: str, script: str, *, jit: bool = False) -> Program:
        """A GraalPy or GraalJS script."""
        plain = self.gleba(script, "cuda", jit=jit, name=f"gleba {language}")
        return Program(plain.name, [*plain.command[:-1], language, plain.command[-1]])

    def java(self) -> Program:
        """An application on a stock JDK, with no Graal compiler."""
        if self.java_command:
            return Program("gleba Java", shlex.split(self.java_command))
        if "JAVA_HOME" not in os.environ:
            raise Unavailable("JAVA_HOME does not name the JDK 25")
        jdk, builds = Path(os.environ["JAVA_HOME"], "bin"), HERE.parent / ".build"
        path = f"{builds / (builds / 'current').read_text().strip() / 'core' / '*'}{os.pathsep}{self.scratch}"
        facade = (HERE.parent / "embed/src/main/java/org").rglob("*.java")
        annotations = next((Path.home() / ".m2/repository/org/jspecify").rglob("*.jar"))
        sources = [HERE / "hosts/Hosts.java", *facade]
        classes = self.build(jdk / "javac", "-cp", f"{path}{os.pathsep}{annotations}", "-d", self.scratch, *sources)
        flags = ["--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"]
        return Program("gleba Java", [str(jdk / "java"), *flags, "-cp", path, "Hosts"], (classes,))

    def spark(self, name: str, mode: str) -> Program:
        jar = HERE.parent / "integrations/spark/target/gleba-spark-all.jar"
        if not ({"SPARK_HOME", "JAVA_HOME"} <= os.environ.keys() and jar.exists()):
            raise Unavailable("it needs SPARK_HOME, JAVA_HOME and the jar that docs/spark.md builds")
        home, javac = Path(os.environ["SPARK_HOME"]), Path(os.environ["JAVA_HOME"], "bin/javac")
        path = os.pathsep.join(map(str, (self.scratch, jar, home / "jars/*")))
        classes = self.build(javac, "-cp", path, "-d", self.scratch, HERE / "spark/SparkRows.java")
        submit = [str(home / "bin/spark-submit"), "--driver-class-path", path, "--class", "SparkRows"]
        return Program(name, [*submit, str(jar), mode], (classes,))

    def python(self, name: str, script: str, needs: str | None = None) -> Program:
        if needs and not importlib.util.find_spec(needs):
            raise Unavailable(f"{sys.executable} has no module {needs}")
        return Program(name, [sys.executable, str(HERE / script), name])

    def cuda_c(self, folder: str, *libraries: str, kernels: str | None = None) -> Program:
        """Builds driver.c, which calls the driver API, and the kernels that it loads: its own, or another folder's."""
        nvcc = find_nvcc()
        kernels = kernels or folder
        program, cubin = self.scratch / folder, self.scratch / f"{kernels}.cubin"
        source = HERE / folder / "driver.c"
        builds = (
            self.build(nvcc, "-O3", "-arch=native", "-cubin", HERE / kernels / "kernels.cu", "-o", cubin),
            self.build(nvcc, "-O2", "-cudart=none", "-I", HERE, source, "-lcuda", *libraries, "-o", program),
        )
        return Program("C", [str(program), str(cubin)], builds)

    def nvrtc_c(self, source: str, kernels: str) -> Program:
        program = self.scratch / Path(source).stem
        flags = ["-O2", "-cudart=none", "-I", str(HERE), str(HERE / source), "-lcuda", "-lnvrtc"]
        return Program("C", [str(program), str(HERE / kernels)], (self.build(find_nvcc(), *flags, "-o", program),))

    def opencl_c(self, name: str, source: str, *kernels: str) -> Program:
        program = self.scratch / source.replace("/", "-").removesuffix(".c")
        build = self.build(os.environ.get("CC", "cc"), "-O2", "-I", HERE, HERE / source, "-lOpenCL", "-o", program)
        return Program(name, [str(program), *(str(HERE / file) for file in kernels)], (build,))

    def opengl_c(self) -> Program:
        if "gl:" not in self.devices:
            raise Unavailable("there is no gl device")
        shaders = (HERE / "graphics/particles.vert", HERE / "graphics/particles.frag")
        return self.cuda_c("graphics", "-lEGL", "-lOpenGL").given(*shaders)

    def pocl_c(self) -> Program:
        if " pthread" not in self.devices and " cpu-" not in self.devices:
            raise Unavailable("PoCL is not installed")
        return self.opencl_c("PoCL", "cpu/pocl.c")

    @cached_property
    def opencl_gpu(self) -> str:
        """The id of the first OpenCL GPU, which is also the device that the peers take."""
        listing = 'for d in devices() { if d.kind == "opencl" and d.attributes.gpu { print(d.id) } }'
        found = subprocess.check_output([self.launcher, "-e", listing], text=True).split()
        if not found:
            raise Unavailable("there is no OpenCL GPU")
        return found[0]


@dataclass(frozen=True)
class Suite:
    title: str
    programs: Callable[[Tools], list[Program]]
    rounds: int
    warm_up_rounds: int = 0
    tolerance: float = 1e-5


SUITES = {
    "launch": Suite(
        "host time for one launch with 4 arguments",
        lambda tools: [
            tools.gleba("launch/launch.gleba", "cuda"),
            tools.gleba("launch/launch.gleba", "cuda", jit=True),
            tools.gleba("launch/module.gleba", "cuda"),
            tools.cuda_c("launch"),
            tools.python("CuPy", "launch/with_cupy.py", "cupy"),
            tools.python("Triton", "launch/with_triton.py", "triton").once(),
        ],
        rounds=3,
    ),
    "opencl": Suite(
        "host time for one launch with 4 arguments, on an OpenCL GPU",
        lambda tools: [
            tools.gleba("launch/module.gleba", tools.opencl_gpu),
            tools.opencl_c("C", "launch/opencl.c", "launch/kernels.cl"),
            tools.python("PyOpenCL", "launch/with_pyopencl.py", "pyopencl"),
        ],
        rounds=3,
    ),
    "modules": Suite(
        "making a module with its signatures, and the bare compile and load",
        lambda tools: [
            tools.gleba("modules/modules.gleba", "cuda"),
            tools.nvrtc_c("modules/nvrtc.c", "modules/kernels.h"),
            tools.gleba("modules/modules.gleba", tools.opencl_gpu),
            tools.opencl_c("C", "modules/opencl.c", "modules/kernels.h"),
        ],
        rounds=1,
    ),
    "hosts": Suite(
        "one launch, and 256 MiB up and down, from Java, JavaScript and Python",
        lambda tools: [
            tools.host("js", "hosts/hosts.js"),
            tools.host("js", "hosts/hosts.js", jit=True),
            tools.cuda_c("launch"),
            tools.java(),
            tools.host("python", "hosts/hosts.py", jit=True),
            tools.host("python", "hosts/hosts.py").once(),
            tools.python("CuPy", "launch/with_cupy.py", "cupy"),
            tools.python("CuPy", "hosts/with_cupy.py", "cupy"),
        ],
        rounds=3,
    ),
    "cpython": Suite(
        "one launch, sharing 1 KiB and 1 GiB, and 256 MiB up and down, from CPython",
        lambda tools: [
            tools.python("gleba CPython", "cpython/with_gleba.py", "gleba"),
            tools.python("Triton", "launch/with_triton.py", "triton"),
            tools.python("CuPy", "launch/with_cupy.py", "cupy"),
            tools.python("CuPy", "hosts/with_cupy.py", "cupy"),
        ],
        rounds=1,
    ),
    "kernels": Suite(
        "saxpy and a 5-point stencil on 2^28 floats",
        lambda tools: [
            tools.gleba("kernels/kernels.gleba", "cuda"),
            tools.cuda_c("kernels"),
            tools.python("CuPy", "kernels/with_cupy.py", "cupy"),
        ],
        rounds=1,
    ),
    "start": Suite(
        "process start to the first result, with warm caches",
        lambda tools: [tools.gleba("start/first.gleba", "cuda"), tools.python("CuPy", "start/with_cupy.py", "cupy")],
        rounds=5,
        warm_up_rounds=1,
    ),
    "arrays": Suite(
        "whole-buffer work, mostly on 2^28 floats",
        lambda tools: [
            tools.gleba("arrays/arrays.gleba", "cuda"),
            tools.python("CuPy", "arrays/with_peer.py", "cupy"),
            tools.python("PyTorch", "arrays/with_peer.py", "torch"),
            tools.python("torch.compile", "arrays/with_peer.py", "torch"),
        ],
        rounds=1,
        # The peers' running sums of 2^28 floats drift by about this much.
        tolerance=1e-4,
    ),
    "concurrent": Suite(
        "six workloads on one stream, under concurrent(), and on streams placed by hand",
        lambda tools: [tools.gleba("concurrent/concurrent.gleba", "cuda")],
        rounds=1,
        # Atomics add in any order.
        tolerance=1e-4,
    ),
    "graphs": Suite(
        "replaying a chain of 500 small kernels, and 1,000 Jacobi steps by slices",
        lambda tools: [
            tools.gleba("graphs/graphs.gleba", "cuda"),
            tools.cuda_c("graphs", kernels="launch"),
            tools.python("CuPy", "graphs/with_cupy.py", "cupy"),
            tools.python("CuPy graph", "graphs/with_cupy.py", "cupy"),
        ],
        rounds=1,
    ),
    "graphics": Suite(
        "one frame: a kernel moves 2^20 particles, and OpenGL draws them",
        lambda tools: [
            tools.gleba("graphics/graphics.gleba", "cuda"),
            tools.opengl_c(),
            tools.gleba("graphics/graphics.gleba", "cuda", name="copy path").given("copy"),
        ],
        rounds=1,
        tolerance=0,
    ),
    "cpu": Suite(
        "the cpu device, and the same kernels in OpenCL C",
        lambda tools: [tools.gleba("cpu/cpu.gleba", "cpu"), tools.pocl_c()],
        rounds=3,
        # A fused multiply-add changes how long a point on the set's edge takes to escape.
        tolerance=1e-3,
    ),
    "spark": Suite(
        "a million rows of a DataFrame on four task slots, and memory at ten times the rows",
        lambda tools: [tools.spark("gleba", "gleba"), tools.spark("Java UDF", "udf")],
        rounds=1,
    ),
    "loop": Suite(
        "a numeric loop on the host",
        lambda tools: [
            tools.gleba("loop/loop.gleba", "cpu", jit=True),
            tools.python("CPython", "loop/loop.py"),
        ],
        rounds=1,
    ),
}
