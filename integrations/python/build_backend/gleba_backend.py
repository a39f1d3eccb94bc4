"""The build back end (PEP 517). It needs only the standard library, so a build fetches no Python package."""

import sys

if sys.hexversion < 0x030B0000:
    sys.exit("gleba: error: the package needs Python 3.11 or later")

import base64
import hashlib
import subprocess
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import gleba_stubs
import tomllib

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent.parent
SHARED = ROOT / "language/src/main/resources/org/gleba/language/python/gleba"
OVERLAY = HERE.parent / "src/gleba"
TAG = "py3-none-any"


class UnsupportedOperation(Exception):
    """What PEP 517 asks for where there is no source distribution."""


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation(
        "gleba has no source distribution, as it is built from the whole repository; "
        "build a wheel with 'pip wheel' or 'python -m build --wheel'"
    )


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: object = None) -> str:
    """Lets pip settle the dependencies before the long build."""
    for name, content in _metadata().items():
        path = Path(metadata_directory, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return _dist_info()


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    files = _metadata()
    files = _sources() | _jars() | files
    record = f"{_dist_info()}/RECORD"
    rows = [f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items()]
    files[record] = "".join([*rows, f"{record},,\n"]).encode()

    wheel = f"gleba-{_version()}-{TAG}.whl"
    with zipfile.ZipFile(Path(wheel_directory, wheel), "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_STORED if name.endswith(".jar") else zipfile.ZIP_DEFLATED)
    return wheel


def _version() -> str:
    if not SHARED.is_dir():
        sys.exit("gleba: error: integrations/python can be built only inside the whole repository")
    return ElementTree.parse(ROOT / "pom.xml").findtext("{*}version", "").replace("-SNAPSHOT", ".dev0")


def _dist_info() -> str:
    return f"gleba-{_version()}.dist-info"


def _metadata() -> dict[str, bytes]:
    project = tomllib.loads((HERE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    fields = [
        "Metadata-Version: 2.4",
        f"Name: {project['name']}",
        f"Version: {_version()}",
        f"Summary: {project['description']}",
        f"License-Expression: {project['license']}",
        "License-File: LICENSE",
        f"Requires-Python: {project['requires-python']}",
        *(f"Requires-Dist: {dependency}" for dependency in project["dependencies"]),
        *(f"Classifier: {classifier}" for classifier in project["classifiers"]),
    ]
    wheel = ["Wheel-Version: 1.0", "Generator: gleba_backend", "Root-Is-Purelib: true", f"Tag: {TAG}"]
    return {
        f"{_dist_info()}/METADATA": "\n".join([*fields, ""]).encode(),
        f"{_dist_info()}/WHEEL": "\n".join([*wheel, ""]).encode(),
        f"{_dist_info()}/licenses/LICENSE": (ROOT / "LICENSE").read_bytes(),
    }


def _sources() -> dict[str, bytes]:
    """What GraalPy runs, with CPython's own files laid over it."""
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder in (SHARED, OVERLAY)
        for path in sorted(folder.rglob("*"))
        if path.suffix in (".py", ".typed")
    }
    stubs = gleba_stubs.complete(OVERLAY / "_stubs", ROOT / "docs/reference.md")
    files |= {name: text.encode() for name, text in stubs.items()}
    return {f"gleba/{name}": content for name, content in files.items()}


def _jars() -> dict[str, bytes]:
    if sys.platform == "win32":
        sys.exit("gleba: error: the wheel has to be built on Linux or macOS")
    build = subprocess.run(["sh", HERE / "jars"], stdout=subprocess.PIPE, check=False)
    if build.returncode:
        sys.exit(build.returncode)
    folder = ROOT / ".build" / build.stdout.rpartition(b"/")[2].decode().strip()
    return {f"gleba/jars/{jar.name}": jar.read_bytes() for jar in sorted(folder.iterdir())}


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
