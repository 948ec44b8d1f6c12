"""Damage, injuries, XP and Advancements from a model's card on the Gangs screen."""

import pytest


@pytest.fixture
def card(feud, drive):
    def show(name):
        ui = drive(feud.store)
        ui.click(name, within="Roster")
        return ui, feud.on(ui.store)

    return show


def test_damage_is_added_repaired_and_kept_in_the_record(card):
    ui, feud = card("Tick")
    ui.press("D")
    ui.fill("By whom", "A ditch")
    ui.press("Enter", "3")
    assert feud.damage("Tick") == ["Unreliable"]
    ui.click("Unreliable")
    ui.click("Negotiate repairs…")
    ui.press("4", "Enter", "M")
    ui.click("XP, injuries and repairs…")
    ui.click("Record…")
    assert ui.sees("Repaired Tick (Unreliable) for 35") and ui.sees("by A ditch")


def test_an_injury_is_offset_by_a_bionic_and_can_be_removed(card):
    ui, feud = card("Wick")
    bs = feud.stats("Wick").bs
    ui.press("I", "Enter", "4", "4")
    assert feud.stats("Wick").bs == bs + 1
    ui.click("Eye Injury")
    ui.click("Fit a bionic…")
    ui.click("Bionic eye")
    assert (feud.stats("Wick").bs, feud.injuries("Wick")) == (bs, ["Eye Injury"])
    ui.click("Eye Injury")
    ui.click("Remove")
    assert feud.injuries("Wick") == []


def test_xp_is_added_and_spent_and_a_roll_cut_short_resumes(card):
    ui, feud = card("Wick")
    ui.press("X")
    ui.fill("XP to add", 6)
    ui.press("Enter", "A", "3", "4")
    ui.restart()
    ui.click("Initiative")
    feud = feud.on(ui.store)
    assert ([each.name for each in feud["Wick"].advancements], feud["Wick"].xp) == (["Initiative"], 0)
