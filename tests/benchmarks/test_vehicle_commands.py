from itertools import cycle

import pytest

from ashroad.services.forces import roster
from tests.support.skirmish import demo_campaign


@pytest.fixture(params=[3, 20], ids=["6 units", "40 units"])
def ui(request, drive, tmp_path):
    store = demo_campaign(tmp_path / "commands.ashroad")
    for force in store.gangs():
        units = roster.units(store, force.id)
        for n in range(request.param - len(units)):
            roster.copy_unit(store, units[n % len(units)].id)
    return drive(store)


def test_show_the_next_unit(ui, frame):
    keys = cycle(["Down", "Up"])
    frame(ui, lambda: ui.send(next(keys)))


def test_answer_overcharge(ui, frame):
    ui.go("Battle")
    ui.click("Start battle")
    frame(ui, lambda: ui.send("Enter"), setup=lambda: ui.press("Esc", "O", "Enter"))


def test_undo_a_command(ui, frame):
    ui.go("Battle")
    ui.click("Start battle")
    frame(ui, lambda: ui.send("Ctrl+Z"), setup=lambda: ui.press("R", "Enter", "Enter"))
