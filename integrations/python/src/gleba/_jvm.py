"""Starts the JVM in this process."""

import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import jpype

from . import _jdk

_JARS = Path(__file__).parent / "jars"
_FLAGS = (
    # Leaves Ctrl-C and the other signals that end a process to Python.
    "-Xrs",
    # The JVM cuts the main thread's stack down to this size, for Python's own calls too. Its default is 1 MiB.
    "-Xss16m",
    "-Xlog:disable",
    "-XX:+DisplayVMOutputToStderr",
    "-XX:-UsePerfData",
    "-XX:-DontCompileHugeMethods",
    "--enable-native-access=ALL-UNNAMED",
    "--sun-misc-unsafe-memory-access=allow",
    "-Djava.awt.headless=true",
)
# The JVM announces each of these variables that it finds, so they travel as flags.
_ANNOUNCED = ("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS")


def start() -> None:
    """Makes Gleba's classes available through JPype. Raises ImportError if there is no Java 25 to run them."""
    class_path = sorted(map(str, _JARS.iterdir()))
    if jpype.isJVMStarted():
        _join(class_path)
        return
    library = _jdk.find_library()
    chosen = " ".join(os.environ.get(name, "") for name in (*_ANNOUNCED, "GLEBA_JAVA_OPTS"))
    # What the application has given to JPype for its own classes comes last.
    class_path += filter(None, jpype.getClassPath(env=False).split(os.pathsep))
    try:
        with _environment_for_start():
            jpype.startJVM(
                *_FLAGS,
                *_memory_flags(chosen),
                *chosen.split(),
                jvmpath=str(library),
                classpath=class_path,
                convertStrings=False,
                interrupt=False,
            )
    except (OSError, RuntimeError) as error:
        hint = f"\nhint: check these options from the environment: {chosen.strip()}" if chosen.strip() else ""
        raise ImportError(f"the JVM in {library} did not start: {error}{hint}") from None


def _join(class_path: list[str]) -> None:
    version = jpype.getJVMVersion()[0]
    if version != _jdk.VERSION:
        raise ImportError(
            f"Gleba needs Java 25, but this process has already started Java {version} through JPype\n"
            "hint: import gleba first, or start a JDK 25"
        )
    for entry in class_path:
        jpype.addClassPath(entry)


def _memory_flags(chosen: str) -> Iterator[str]:
    if not any(flag.startswith("-XX:+Use") and flag.endswith("GC") for flag in chosen.split()):
        yield "-XX:+UseSerialGC"
    # By default a large machine starts with a large young generation, and every new page of it costs a fault.
    if not any(word in chosen for word in ("-Xms", "-Xmx", "-Xmn", "RAMPercentage", "HeapSize")):
        yield "-Xms128m"


@contextmanager
def _environment_for_start() -> Iterator[None]:
    """The JVM reads the environment and sets the locale. The application gets both back as they were."""
    variables = {name: os.environ.get(name) for name in (*_ANNOUNCED, "LC_ALL")}
    settings = locale.setlocale(locale.LC_ALL)
    for name in _ANNOUNCED:
        os.environ.pop(name, None)
    # The JVM decodes file names by the locale, and takes C or one that is not installed for ASCII.
    if sys.platform == "linux" and sys.getfilesystemencoding() == "utf-8":
        os.environ["LC_ALL"] = "C.UTF-8"
    try:
        yield
    finally:
        locale.setlocale(locale.LC_ALL, settings)
        for name, value in variables.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
