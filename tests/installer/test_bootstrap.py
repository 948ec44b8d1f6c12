import re
import shutil
import tomllib

import pytest

from installer import bootstrap
from installer.contents import wanted


def test_every_requirement_is_pinned_by_name_and_version_alone():
    lines = [line for line in bootstrap.CONSTRAINTS.read_text().splitlines() if not line.startswith("#")]
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+", line) for line in lines)
    project = tomllib.loads((bootstrap.ROOT / "pyproject.toml").read_text())["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]

    def name(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    assert {name(each) for group in groups for each in group} - set(map(name, lines)) == set()


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """What the bootstrap would run, for a checkout whose .venv is in a temporary folder."""
    ran = []
    monkeypatch.setattr(bootstrap, "VENV", tmp_path)
    monkeypatch.setattr(bootstrap, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(bootstrap, "CONSTRAINTS", tmp_path / "constraints.txt")
    monkeypatch.setattr(bootstrap, "make_venv", bootstrap.PYTHON.touch)
    monkeypatch.setattr(bootstrap, "succeeds", lambda *command: not ran.append(command))
    bootstrap.CONSTRAINTS.write_text("click==8")
    return ran


def test_it_installs_once_and_again_when_a_pin_changes(commands):
    for extra in ("test", "test", "", "lint"):
        bootstrap.install(extra)
    bootstrap.CONSTRAINTS.write_text("click==9")
    bootstrap.install("")
    assert [command[-1] for command in commands] == [".[test]", ".[lint]", "."]


def test_a_failed_installation_is_tried_again(commands, monkeypatch):
    monkeypatch.setattr(bootstrap, "succeeds", lambda *command: False)
    for _ in range(2):
        with pytest.raises(SystemExit, match="installation failed"):
            bootstrap.install("")


def test_a_python_without_venv_is_told_its_package(tmp_path, monkeypatch):
    monkeypatch.setattr(bootstrap, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(bootstrap.importlib.util, "find_spec", lambda name: None)
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(SystemExit, match=r"sudo apt-get install python3\.\d+-venv"):
        bootstrap.make_venv()


@pytest.mark.parametrize(
    ("target", "kept"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6/Qt/plugins/imageformats/libqsvg.so", True),
        ("PySide6/Qt/plugins/printsupport/libcupsprintersupport.so", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/lib/libQt6Quick.so.6", False),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("ashroad-1.0.dist-info/METADATA", True),
        ("ashroad-1.0.dist-info/direct_url.json", False),
    ],
)
def test_the_built_app_carries_only_what_it_uses(target, kept):
    assert wanted(target, f"/venv/{target}") == kept
