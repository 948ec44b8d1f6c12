import os
import shutil
import subprocess
import sys

import pytest

from ashroad.engine.errors import Refused
from ashroad.ui import preflight

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux leaves these to the system")


@pytest.fixture
def bare(monkeypatch, tmp_path):
    """No display, and every library."""
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"):
        monkeypatch.setenv(name, "")
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setattr(preflight, "_loads", lambda library: True)
    return monkeypatch


@pytest.mark.parametrize(
    ("environment", "words"),
    [
        ({}, "no display"),
        ({"DISPLAY": "nonsense"}, "“nonsense” cannot be reached"),
        ({"QT_QPA_PLATFORM": "xcb"}, "cannot be reached"),
        ({"WAYLAND_DISPLAY": "gone"}, "Wayland display cannot be reached"),
        ({"QT_QPA_PLATFORM": "cocoa"}, "unset QT_QPA_PLATFORM"),
    ],
)
def test_without_a_display_the_command_says_so_and_qt_does_not_abort(bare, environment, words):
    done = subprocess.run(
        [sys.executable, "-m", "ashroad"], env=os.environ | environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    for name, value in environment.items():
        bare.setenv(name, value)
    with pytest.raises(Refused, match=words):
        preflight.check()


@pytest.mark.parametrize(
    ("tool", "remedy"),
    [
        ("apt-get", "sudo apt-get install libegl1 libxcb-cursor0"),
        ("dnf", "sudo dnf install 'libEGL.so.1()(64bit)' 'libxcb-cursor.so.0()(64bit)'"),
        (None, "libEGL.so.1 libxcb-cursor.so.0"),
    ],
)
def test_every_missing_library_is_named_with_the_command_that_installs_it(bare, tool, remedy):
    bare.setenv("DISPLAY", "nonsense")
    bare.setattr(preflight, "_loads", lambda library: library not in ("libEGL.so.1", "libxcb-cursor.so.0"))
    bare.setattr(shutil, "which", lambda name: name == tool)
    with pytest.raises(Refused) as refusal:
        preflight.check()
    assert str(refusal.value).endswith(remedy)


def test_a_dead_wayland_display_gives_way_to_x(bare):
    bare.setenv("WAYLAND_DISPLAY", "gone")
    bare.setenv("DISPLAY", "mock")
    bare.setattr(preflight, "_x_answers", lambda: True)
    preflight.check()
    assert os.environ["QT_QPA_PLATFORM"] == "xcb"


def test_offscreen_needs_no_display_and_nothing_of_x(bare):
    bare.setenv("QT_QPA_PLATFORM", "offscreen")
    bare.setattr(preflight, "_loads", lambda library: "xcb" not in library)
    preflight.check()
    assert os.environ["QT_QPA_PLATFORM"] == "offscreen"


def test_a_library_is_missing_when_it_cannot_be_loaded():
    assert preflight.missing({"libGL.so.1": "a", "libnowhere.so.9": "b"}) == {"libnowhere.so.9": "b"}
