import pytest

from ashroad.ui.screens import GAMES, GameEntry, ScreenEntry
from tests.support import derby

SCREENS = (
    ScreenEntry("battle", "Battle", "battle", "ashroad.ui.battle.screen:BattleScreen"),
    ScreenEntry("aftermath", "Aftermath", "aftermath", "ashroad.ui.screen:Screen"),
)


@pytest.fixture
def ui(drive, tmp_path, monkeypatch):
    """The window on the set-up of a game that the screen has never heard of."""
    monkeypatch.setitem(GAMES, "derby", GameEntry("Derby", "", SCREENS))
    return drive(derby.campaign(tmp_path / "derby.ashroad", monkeypatch))


@pytest.fixture
def race(ui):
    ui.click("Start battle")
    return ui
