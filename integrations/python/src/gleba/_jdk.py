"""Finds Java 25, in the places where bin/gleba looks. A runtime is enough."""

import glob
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

# Truffle 25.0 supports no later one.
VERSION = 25

_LIBRARIES = ("lib/server/libjvm.so", "lib/server/libjvm.dylib", "bin/server/jvm.dll")
_INSTALLATIONS = (
    "/usr/lib/jvm/*",
    "/usr/lib64/jvm/*",
    "/usr/java/*",
    "/opt/java/*",
    "~/.sdkman/candidates/java/*",
    "~/.jdks/*",
    "/opt/conda/lib/jvm",
    "/Library/Java/JavaVirtualMachines/*/Contents/Home",
    "~/Library/Java/JavaVirtualMachines/*/Contents/Home",
    "/opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home",
    "/usr/local/opt/openjdk*/libexec/openjdk.jdk/Contents/Home",
)
_HOW_TO_GET = (
    "install one ('apt install openjdk-25-jdk', 'brew install openjdk@25' or "
    "'conda install -c conda-forge openjdk=25'), or set GLEBA_JAVA_HOME to its folder"
)


def find_library() -> Path:
    """The JVM's shared library. Raises ImportError if there is no Java 25."""
    chosen = os.environ.get("GLEBA_JAVA_HOME")
    for home in [Path(chosen)] if chosen else _candidates():
        if library := _library_in(home):
            return library
    if chosen:
        raise ImportError(f"GLEBA_JAVA_HOME is {chosen}, which holds no JDK 25\nhint: {_HOW_TO_GET}")
    raise ImportError(f"Gleba needs a JDK 25, and none was found\nhint: {_HOW_TO_GET}")


def _candidates() -> Iterator[Path]:
    if home := os.environ.get("JAVA_HOME"):
        yield Path(home)
    if command := shutil.which("java"):
        yield Path(command).resolve().parent.parent
    for prefix in (sys.prefix, sys.base_prefix, os.environ.get("CONDA_PREFIX")):
        if prefix:
            yield Path(prefix, "lib", "jvm")
    if sdkman := os.environ.get("SDKMAN_DIR"):
        yield from sorted(Path(sdkman).glob("candidates/java/*"))
    for pattern in _INSTALLATIONS:
        yield from map(Path, sorted(glob.glob(os.path.expanduser(pattern))))


def _library_in(home: Path) -> Path | None:
    """The release file says what a folder holds, which is far quicker than starting it."""
    try:
        release = (home / "release").read_text("latin-1")
    except OSError:
        return None
    version = f"\n{release}".partition('\nJAVA_VERSION="')[2]
    if not version.startswith(tuple(f"{VERSION}{end}" for end in '".-+')):
        return None
    return next((home / name for name in _LIBRARIES if (home / name).is_file()), None)
