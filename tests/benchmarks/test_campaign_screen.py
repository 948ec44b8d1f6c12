from itertools import cycle

import pytest

from ashroad.necromunda.campaign.model import Style
from ashroad.services.campaign import arbitration, running
from tests.support.campaign import play


@pytest.fixture
def ui(drive, played_campaign):
    driver = drive(played_campaign)
    driver.go("Campaign")
    return driver


def _adjust(ui):
    arbitration.adjust(ui.store, ui.store.gangs()[0].id, "credits", 5, "A prize")


@pytest.mark.parametrize("key", ["S", "T", "B", "H"], ids=["standings", "territories", "battles", "history"])
def test_show_a_page_after_a_change(ui, frame, key):
    def change():
        ui.press("H" if key == "S" else "S")
        _adjust(ui)

    frame(ui, lambda: ui.send(key), change)


def test_adjust_a_gang_with_the_standings_on_view(ui, frame):
    frame(ui, lambda: _adjust(ui))


def test_chart_the_other_measure(ui, frame):
    keys = cycle("WG")
    frame(ui, lambda: ui.send(next(keys)))


def test_show_the_next_battle(ui, frame):
    ui.press("B")
    frame(ui, lambda: ui.send("Down"))


def test_light_the_next_route_on_the_map(ui, frame):
    play(running.begin(ui.store, Style.ASH_WASTES), seed=1)
    ui.press("M", "Down")
    keys = cycle(["Down", "Up"])
    frame(ui, lambda: ui.send(next(keys)))
