"""A player reads the odds before each decision. The figures here are worked by hand."""

import pytest

from tests.support.odds import bars, details
from tests.support.rosters import Roster
from tests.support.table import begin, correct, select, stop


@pytest.fixture
def ui(drive, store):
    saints = Roster(store, "Rust Saints")
    saints.hire("Gunner", "Wick", "Lasgun")
    saints.vehicle("Ridgerunner", "Old Faithful", "Mining laser")
    kin = Roster(store, "Cinder Kin")
    kin.hire("Gunner", "Dross")
    kin.hire("Gunner", "Korg", "Mesh armour")
    kin.vehicle("Light Vehicle", "Scab")
    ui = drive(store)
    begin(ui, 5, 2)
    return ui


def shoot(ui):
    select(ui, "Wick")
    ui.click("Shoot", within="Actions")


def chances(ui):
    return {name: detail.split(" · ")[0] for name, detail in details(ui, "Target").items()}


def test_a_shot_from_the_choice_of_target_to_the_injury_die(ui):
    shoot(ui)
    # 4/6 to hit, 3/6 to wound, 4/6 on the Injury die; and 4/6 to get past mesh armour.
    assert chances(ui).items() >= {("Dross", "22%"), ("Korg", "15%")}
    ui.click("Partial")
    assert chances(ui).items() >= {("Dross", "17%"), ("Korg", "11%")}
    ui.click("Dross")
    ui.press("Enter")
    assert bars(ui) == {
        "Dross, from here": {
            "Out of Action": "4%",
            "Seriously Injured": "12%",
            "Wounded": "8%",
            "Pinned": "25%",
            "Unharmed": "50%",
        }
    }
    # The hit die is in, and the Firepower die is not.
    ui.press("5")
    assert bars(ui)["Dross, from here"]["Pinned"] == "50%"
    ui.press("Backspace")
    assert bars(ui)["Dross, from here"]["Pinned"] == "25%"
    ui.press("5", "2", "6")
    assert bars(ui) == {
        "Dross, from here": {"Out of Action": "17%", "Seriously Injured": "50%", "Wounded": "33%"}
    }


def test_a_ram_shows_both_vehicles_and_the_odds_screen_agrees(ui):
    select(ui, "Old Faithful")
    ui.press("R", "4")
    ui.click("Scab")
    in_battle = bars(ui)
    assert list(in_battle) == ["Scab, from here", "Old Faithful, from here"]
    assert details(ui, "It touches")["Scab"].startswith(in_battle["Scab, from here"]["Wrecked"])
    ui.press("Esc")
    ui.go("Odds")
    for keys, typed in (("RA", "old faith"), ("T", "scab")):
        ui.press(*keys)
        ui.type(typed)
        ui.press("Enter")
    assert list(bars(ui, "Endings").values()) == list(in_battle.values())


def test_a_charge_shows_both_fighters(ui):
    select(ui, "Wick")
    ui.click("Charge", within="Actions")
    shown = bars(ui)
    assert len(shown) == 2 and list(shown)[1] == "Wick, from here"


def test_the_panel_shows_chances_until_odds_are_hidden_and_that_outlasts_a_restart(ui):
    select(ui, "Dross")
    ui.press("Q")
    ui.click("Out of Action")
    ui.press("A")
    stop(ui, "Nerve tests")
    correct(ui, "Old Faithful", "Stalled")
    select(ui, "Old Faithful")
    assert ui.sees("%", "Actions") and ui.sees("Bottle risk 67%")
    ui.menu("View", "Show odds in battle")
    assert not ui.sees("%")
    ui.restart()
    shoot(ui)
    assert bars(ui) == {} and not ui.sees("%")
    ui.press("Esc")
    ui.menu("View", "Show odds in battle")
    assert ui.sees("Bottle risk 67%")


def test_each_action_with_a_test_shows_its_own_chance(ui):
    def shown(*actions):
        select(ui, "Old Faithful")
        return [details(ui, "Actions")[action].split(" · ")[1] for action in actions]

    # Handling 7+ on 2D6 at +1, 0 and −1; an Ammo test of 3+; and Handling at +1 for having more than 1 HP.
    assert shown("Drift", "Spin", "Full Throttle") == ["72%", "58%", "42%"]
    ui.press("Q")
    ui.click("Mining laser", within="Out of Ammo")
    ui.press("A")
    assert shown("Reload") == ["67%"]
    correct(ui, "Old Faithful", "Stalled")
    assert shown("Jump Start") == ["72%"]
