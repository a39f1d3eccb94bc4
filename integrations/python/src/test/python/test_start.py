"""The installed package, and starting its JVM in a new process."""

import os
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import gleba
from gleba import _jdk

PACKAGE = Path(gleba.__file__).parent
QUICK = "-XX:TieredStopAtLevel=1"
ROOT = Path(__file__).parents[5]


def python(code: str, **variables: str) -> tuple[str, str]:
    environment = os.environ | {"GLEBA_DEVICE": "cpu"} | variables
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=False)
    return done.stdout, done.stderr


def test_the_wheel_has_what_it_needs_and_no_more() -> None:
    version = metadata.version("gleba")
    assert f"<version>{version}</version>" in (ROOT / "pom.xml").read_text("utf-8")
    names = {file.name for file in metadata.files("gleba") or ()}
    assert {"LICENSE", "py.typed", "__init__.pyi"} <= names
    assert {name for name in names if name.startswith("gleba-")} >= {f"gleba-python-{version}.jar"}
    assert not [name for name in names if name.startswith(("gleba-repl", "jline", "junit", "jspecify"))]


def test_an_awkward_process_starts_quietly_and_stays_as_it_was(tmp_path: Path) -> None:
    site = tmp_path / "my é site"
    shutil.copytree(PACKAGE, site / "gleba")
    code = """if True:
        import locale, os
        before = dict(os.environ), locale.setlocale(locale.LC_ALL)
        import gleba, jpype
        assert before == (dict(os.environ), locale.setlocale(locale.LC_ALL))
        system = jpype.JClass("java.lang.System")
        print(gleba.sum([1, 2, 3]), system.getProperty("a"), system.getProperty("b"))
    """
    options = {"JAVA_TOOL_OPTIONS": "-Da=1 -XX:+UseParallelGC", "GLEBA_JAVA_OPTS": f"-Db=2 -Xmx100m {QUICK}"}
    assert python(code, PYTHONPATH=str(site), LC_ALL="C", **options) == ("6 1 2\n", "")


def test_an_applications_jvm_is_used() -> None:
    code = f"""if True:
        import jpype
        jpype.startJVM("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow",
                       "{QUICK}", jvmpath={str(_jdk.find_library())!r})
        import gleba
        gleba.show(gleba.buffer([1, 2]).to_list())
    """
    assert python(code) == ("[1, 2]\n", "")


def test_a_bad_option_is_named() -> None:
    _, err = python("import gleba", GLEBA_JAVA_OPTS="-XX:+NoSuchFlag")
    assert "ImportError: the JVM in" in err
    assert err.endswith("-XX:+NoSuchFlag\n")
