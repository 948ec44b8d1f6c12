"""Setting up and reading a Necromunda battle through the window."""

import pytest
from PySide6.QtWidgets import QScrollArea

from ashroad.services.battle import battles
from ashroad.store.records import Battle
from ashroad.ui.widgets.button import Button
from tests.support.rosters import Roster
from tests.support.table import actions, begin, correct, model, select


@pytest.fixture
def demo(drive):
    ui = drive(demo=True)
    ui.go("Battle")
    return ui


def fits(ui):
    """Nothing on view needs scrolling to, and no button's text is cut short."""
    root = ui.dialog or ui.screen
    scrolled = [
        a for a in root.findChildren(QScrollArea) if a.isVisible() and a.verticalScrollBar().maximum()
    ]
    cut = [b.text() for b in root.findChildren(Button) if b.isVisible() and b.width() < b.sizeHint().width()]
    return not scrolled and not cut


def test_every_demo_panel_and_first_question_fits_the_least_window(demo):
    assert fits(demo)
    begin(demo, 6, 1)
    for name, keys in (("Old Faithful", "FSQX"), ("Marrow", "SCGZ"), ("Sprocket", "S"), ("Pip", "S")):
        select(demo, name)
        assert fits(demo), name
        for key in keys:
            demo.press(key)
            assert demo.dialog and fits(demo), (name, key)
            demo.press("Esc")
    select(demo, "Tick")
    demo.press("M", "H")
    demo.click("Anvil")
    assert fits(demo)


def test_the_side_whose_turn_it_is_comes_into_view(demo):
    begin(demo, 1, 6)
    cards = demo.find("Models")
    on_view = [spot.text for spot in cards.spots() if cards.rect().contains(spot.rect)]
    assert {"Cinder Kin", "Gravedigger", "Runt"} <= set(on_view)


def test_a_quick_opponent_with_an_unknown_weapon_is_fought(demo):
    demo.click("Cinder Kin", within="Sides")
    demo.press("A", "Enter")
    demo.click("Escher")
    demo.click("Sister")
    demo.fill("Weapons, gear and skills", "Zapper")
    demo.press("Enter", "Enter")
    demo.click("Ranged")
    demo.fill("Strength", 7)
    demo.press("Enter", "Enter", "1", "6", "S")
    assert demo.sees("S 7", "Question")
    assert [gang.name for gang in demo.store.gangs()] == ["Rust Saints", "Cinder Kin"]


def test_one_side_is_tracked_alone(demo):
    demo.click("Cinder Kin", within="Sides")
    demo.press("Enter", "Enter")
    assert demo.sees("Rust Saints to act")
    demo.press("F", "Enter", "1", "2")
    assert demo.sees("Miss", "Last result")
    demo.press("E", "X")
    demo.click("Pip")
    demo.click("It pins")
    demo.press("Enter", "1")
    assert model(demo, "Pip").status == "pinned"


def test_an_arranged_battle_is_set_up_with_its_gangs_and_keeps_its_data(demo):
    begin(demo, 6, 1)
    gangs = [gang.id for gang in reversed(demo.store.gangs())]
    demo.window.go("battle", battles.Fixture(gangs, "Grudge", {"stake": "Old ruins"}))
    demo.press("Enter")
    battle = demo.store.get(Battle, demo.screen.session.id)
    assert (battle.name, battle.data["stake"]) == ("Grudge", "Old ruins")
    assert [side["id"] for side in battle.data["sides"]] == gangs


def test_terrain_actions_are_one_card_with_a_key(demo):
    begin(demo, 6, 1)
    select(demo, "Wick")
    assert actions(demo)[-1] == "Terrain…"
    demo.press("Z")
    demo.click("Operate Door")
    assert model(demo, "Wick").actions_left == 1


def test_a_result_stays_on_the_panel_when_the_activation_is_ended(demo):
    begin(demo, 6, 1)
    demo.press("F", "Enter", "5", "2", "4", "6")
    assert [text for text in demo.texts("Table") if ", " in text and text.startswith(("Body", "Engine"))] == [
        f"Engine, {severity}" for severity in ("Glancing", "Penetrating", "Catastrophic")
    ]
    demo.press("G", "E")
    assert demo.sees("Gravedigger, Stutter: Stalled", "Last result")
    assert not demo.sees("Wound Gravedigger", "Last result")


def test_pointing_at_a_trait_a_skill_or_a_condition_says_what_it_does(demo):
    begin(demo, 6, 1)
    correct(demo, "Marrow", "Concussion")
    select(demo, "Marrow")
    for name, within in (
        ("Parry", "Weapons"),
        ("Nerves of Steel", "Skills and gear"),
        ("Concussion", "Model"),
    ):
        assert len(demo.tip(name, within).split()) > 4


def test_a_forgotten_model_joins_ready_and_the_log_marks_it(demo):
    demo.click("Pip")
    begin(demo, 6, 1)
    demo.click("More tools")
    demo.click("Add a forgotten model")
    assert demo.texts("Log")[:2] == ["Pip joins the battle", "Corrected"]
    assert "Shoot" in actions(demo)


def test_the_actions_stay_in_view_under_a_long_list_of_weapons(drive, store):
    Roster(store, credits=9000).hire("Road Captain", "Marrow", *["Combat shotgun", "Shotgun"] * 5)
    ui = drive(store)
    begin(ui)
    grid = ui.find("Actions")
    assert grid.visibleRegion().boundingRect() == grid.rect()
