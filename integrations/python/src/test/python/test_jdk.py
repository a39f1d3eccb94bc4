"""Finding Java 25."""

import sys
from pathlib import Path

import pytest
from gleba import _jdk


def runtime(home: Path, version: str) -> Path:
    library = home / "lib/server/libjvm.so"
    library.parent.mkdir(parents=True)
    library.touch()
    (home / "release").write_text(f'IMPLEMENTOR="x"\nJAVA_VERSION="{version}"\n')
    return library


@pytest.fixture(autouse=True)
def bare_machine(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    for name in ("GLEBA_JAVA_HOME", "JAVA_HOME", "CONDA_PREFIX", "SDKMAN_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "env"))
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path / "env"))
    monkeypatch.setattr(_jdk, "_INSTALLATIONS", [str(tmp_path / "jvm/*")])


@pytest.mark.parametrize("other", ["17.0.2", "26", "250"])
def test_another_java_home_hides_nothing(monkeypatch: pytest.MonkeyPatch, tmp_path: Path, other: str) -> None:
    runtime(tmp_path / "jvm/a", other)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "jvm/a"))
    with pytest.raises(ImportError, match="(?s)needs a JDK 25.*apt install openjdk-25.*GLEBA_JAVA_HOME"):
        _jdk.find_library()
    library = runtime(tmp_path / "jvm/b", "25.0.1")
    assert _jdk.find_library() == library


def test_the_running_environment_comes_before_the_system(tmp_path: Path) -> None:
    runtime(tmp_path / "jvm/a", "25")
    library = runtime(tmp_path / "env/lib/jvm", "25")
    assert _jdk.find_library() == library


def test_a_choice_is_the_only_place(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    runtime(tmp_path / "jvm/a", "25")
    monkeypatch.setenv("GLEBA_JAVA_HOME", str(tmp_path / "my é"))
    with pytest.raises(ImportError, match="my é, which holds no JDK 25"):
        _jdk.find_library()
    library = runtime(tmp_path / "my é", "25-ea")
    assert _jdk.find_library() == library
