import os
import sys

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "quick",
    max_examples=25,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=1000, derandomize=False)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=36, help="how often the fault test kills the process")


def _isolate(patch, folder):
    patch.setenv("ASHROAD_HOME", str(folder))
    patch.setenv("XDG_CONFIG_HOME", str(folder / "settings"))
    if core := sys.modules.get("PySide6.QtCore"):
        formats = core.QSettings.Format
        core.QSettings.setDefaultFormat(formats.IniFormat)
        for kind in (formats.IniFormat, formats.NativeFormat):
            core.QSettings.setPath(kind, core.QSettings.Scope.UserScope, str(folder / "settings"))


@pytest.fixture(scope="session", autouse=True)
def _session_home(tmp_path_factory):
    """Keeps fixtures that outlive one test out of the user's own data folder too."""
    with pytest.MonkeyPatch.context() as patch:
        _isolate(patch, tmp_path_factory.mktemp("home"))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory):
    """A data folder and settings of the test's own."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        _isolate(patch, folder)
        yield folder


@pytest.fixture
def store(tmp_path):
    """An empty campaign in a real file."""
    from ashroad.store.store import Store

    with Store.create(tmp_path / "test.ashroad", name="Test", game="necromunda") as opened:
        yield opened
